/** Looking back, and going back. */
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { button, dialog, expectValue, input, saveStatus } from './support/page';
import { svg, TestTemplate } from './support/template';

test('undo takes back one revision, and restore all since', async ({ visit, template }) => {
  await template.patch({ colors: { accent: '#FF0000' } });
  await template.patch({ colors: { link: '#00AA00' } });
  const page = await visit('ops-a', `${template.path}/history`);
  await button(page, /Colours › Accent/).click();
  await page.getByRole('region', { name: 'Changes' }).getByText('#FF0000').waitFor();
  await button(page, 'Undo this change').click();
  await button(dialog(page), 'Undo this change').click();
  await dialog(page).waitFor({ state: 'detached' });
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#2B5FE3', link: '#00AA00' });

  await button(page, /Colours › Accent/).click();
  await button(page, 'Restore this revision').click();
  await button(dialog(page), 'Restore this revision').click();
  await page.getByText('Restored revision 2').waitFor();
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#FF0000', link: '#1F55D6' });
});

test('an undo that would overwrite a later edit shows it instead', async ({ visit, template }) => {
  await template.patch({ colors: { accent: '#FF0000' } });
  await template.patch({ colors: { accent: '#00AA00' } });
  const page = await visit('ops-a', `${template.path}/history?revision=2`);
  await button(page, 'Undo this change').click();
  await button(dialog(page), 'Undo this change').click();
  await dialog(page).getByText('#00AA00').waitFor();
  expect((await template.head()).revision).toBe(3);
  expect(await button(dialog(page), 'Undo this change').isDisabled()).toBe(true);
});

test("a restore shows the colleague's value that it would replace", async ({ visit, template }) => {
  const page = await visit('ops-a', `${template.path}/history`);
  await button(page, 'Restore this revision').waitFor();
  await template.patch({ colors: { link: '#00AA00' } });
  await button(page, 'Restore this revision').click();
  await dialog(page).getByText('#00AA00').waitFor();
});

test("a revision's details say who made it, when, and all that it changed", async ({
  visit,
  template,
}) => {
  await template.upload({ 'theme.json': '{"colors": {"accent": "#FF0000"}}', 'logo.svg': svg(8) });
  const page = await visit('ops-a', `${template.path}/history`);
  await button(page, /Changed 1 file and \d+ fields/).waitFor();
  await page
    .getByRole('region', { name: 'Changes' })
    .getByText(/^script · .*\d:\d\d/)
    .waitFor();
});

test("a large restore's button is in view", async ({ server, visit }) => {
  const template = await TestTemplate.create(server, { name: 'Tokens', schema: 'any' });
  await template.patch(
    Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`key ${index}`, index])),
  );
  const page = await visit('ops-a', `${template.path}/history?revision=1`);
  await button(page, 'Restore this revision').click();
  await button(dialog(page), 'Load more').click();
  await dialog(page).getByText('key 199').waitFor();
  const box = await button(dialog(page), 'Restore this revision').boundingBox();
  expect(box?.y).toBeLessThan(720);
});

test('a field links to its own history, which is filtered by person too', async ({
  visit,
  template,
}) => {
  await template.patch({ colors: { accent: '#FF0000' } });
  const page = await visit('ops-a', template.path);
  await input(page, '/colors/accent').fill('#0000FF');
  await saveStatus(page, 'Saved');
  await template.patch({ colors: { link: '#00AA00' } });
  await expectValue(page, '/colors/link', '#00AA00');
  const listed = async () =>
    (await page.getByRole('region', { name: 'Revisions' }).innerText()).match(/#[2-9]/g);

  await page.getByRole('link', { name: 'History of Accent' }).click();
  await expect.poll(listed).toEqual(['#3', '#2']);
  await page.getByRole('heading', { name: 'Revision 3' }).waitFor();
  await page.getByRole('combobox', { name: 'Person' }).fill('script');
  await expect.poll(listed).toEqual(['#2']);
  await page.getByRole('combobox', { name: 'Field' }).fill('Colours › Link');
  await page.getByRole('option', { name: 'Colours › Link', exact: true }).click();
  await expect.poll(listed).toEqual(['#4']);
});
