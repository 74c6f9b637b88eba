/** Finding, naming and trashing templates. */
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { button, chooseFromMenu, dialog, input, openTab } from './support/page';
import { TestTemplate } from './support/template';

test('a template named with HTML is made, copied, found, trashed and restored as text', async ({
  visit,
}) => {
  const name = '<img src=x onerror=alert(1)> & "50%"';
  const page = await visit('ops-a', '/');
  const act = (on: string, action: string) => chooseFromMenu(page, `Actions for ${on}`, action);
  await button(page, 'New template').first().click();
  await dialog(page).getByLabel('Name').fill(name);
  await page.getByRole('radio', { name: 'Festive' }).click();
  await button(page, 'Create').click();
  expect(await input(page, '/colors/accent').inputValue()).toBe('#C21F26');
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(name);

  await act(name, 'Make a copy');
  await button(page, 'Create').click();
  await act(`${name} (copy)`, 'Rename');
  await dialog(page).getByLabel('Name').fill('Plain');
  await button(page, 'Save').click();
  await page.getByRole('heading', { name: 'Plain' }).waitFor();
  await openTab(page, 'All templates');
  await page.getByRole('article', { name: 'Plain' }).waitFor();
  await page.getByLabel('Search templates').fill('& "50%');
  await expect.poll(() => page.getByRole('article').count()).toBe(1);

  await act(name, 'Move to trash');
  await button(dialog(page), 'Move to trash').click();
  await page.getByText('No template matches').waitFor();
  await page.getByText('Trash', { exact: true }).click();
  await button(page, 'Restore').click();
  await page.getByText('No template matches').waitFor();
  await page.getByText('All', { exact: true }).click();
  await page.getByRole('link', { name }).waitFor();
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test("a rename that meets a colleague's shows their name, and keeps what was typed", async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await button(page, 'Actions for Lounge').click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await dialog(page).getByLabel('Name').fill('Mine');
  await server.request('PATCH', `${template.path}?base=1`, { body: { name: 'Theirs' } });

  await button(page, 'Save').click();
  await page.getByText('script has renamed it to “Theirs”').waitFor();
  expect((await template.head()).name).toBe('Theirs');
  await button(page, 'Save').click();
  await page.getByRole('heading', { name: 'Mine' }).waitFor();
});

test("Move to trash shows a colleague's save, and then goes through", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await chooseFromMenu(page, 'Actions for Lounge', 'Move to trash');
  await dialog(page).getByText('can be restored').waitFor();
  await template.patch({ colors: { accent: '#FF0000' } });
  await button(dialog(page), 'Move to trash').click();
  await dialog(page).getByRole('alert').waitFor();
  await button(dialog(page), 'Move to trash').click();
  await page.getByText('This template is in the trash.').waitFor();
});

test('the gallery has its search again after Back', async ({ visit, template }) => {
  const page = await visit('ops-a', '/');
  await page.getByLabel('Search templates').pressSequentially('Loun');
  await page.locator(`a[href="${template.path}"]`).click();
  await input(page, '/colors/accent').waitFor();
  await page.goBack();
  expect(await page.getByLabel('Search templates').inputValue()).toBe('Loun');
});

test('a card says what is scheduled, and in the trash, who put it there', async ({
  server,
  visit,
}) => {
  const template = await TestTemplate.create(server, { name: 'Winter', starter: 'dark' });
  await template.publish(1, { publish_at: '2099-01-01T00:00:00Z' });
  const page = await visit('ops-a', '/');
  const card = page.getByRole('article', { name: 'Winter' });
  await card.getByText('Scheduled · Jan 1, 2099').waitFor();
  expect(await card.getByText('Draft').count()).toBe(0);

  await chooseFromMenu(page, 'Actions for Winter', 'Move to trash');
  await dialog(page).getByText('Revision 1 · Jan 1, 2099').waitFor();
  await button(dialog(page), 'Move to trash').click();
  await page.getByText('Trash', { exact: true }).click();
  await card.getByText('Trashed by ops-a').waitFor();
});

test('a slug is given once, when a template is made or renamed, and opens it', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', '/');
  await button(page, 'New template').click();
  await dialog(page).getByLabel('Name').fill('Spring');
  await dialog(page).getByLabel('Slug').fill('spring');
  await button(page, 'Create').click();
  await page.getByRole('heading', { name: 'Spring' }).waitFor();

  await page.goto(template.path);
  await chooseFromMenu(page, 'Actions for Lounge', 'Rename');
  await dialog(page).getByLabel('Slug').fill('spring');
  await button(page, 'Save').click();
  await page.getByText('Another template has that slug').waitFor();
  await dialog(page).getByLabel('Slug').fill('lounge');
  await button(page, 'Save').click();
  await dialog(page).waitFor({ state: 'detached' });

  await page.goto('/templates/lounge/history');
  await button(page, /Gave it the slug “lounge”/).waitFor();
  expect(page.url()).toContain(`${template.path}/history`);
  await chooseFromMenu(page, 'Actions for Lounge', 'Rename');
  expect(await dialog(page).getByLabel('Slug').isEditable()).toBe(false);
});

test('a changed Create, after a lost answer, says that the first one was made', async ({
  visit,
}) => {
  const page = await visit('ops-a', '/');
  await button(page, 'New template').first().click();
  await dialog(page).getByLabel('Name').fill('First try');
  await page.route(/\/templates$/, (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button(page, 'Create').click();
  await page.getByText('cannot be reached').waitFor();

  await dialog(page).getByLabel('Name').fill('Second try');
  await button(page, 'Create').click();
  await page.getByText('Your earlier try did make a template').waitFor();
  expect(await page.locator('article[aria-label$=" try"]').count()).toBe(1);
  await button(page, 'Create').click();
  await page.getByRole('heading', { name: 'Second try' }).waitFor();
});
