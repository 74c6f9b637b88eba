/** An admin sets an agency up, and the agency's designer works in its collection. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Collection, TemplateSummary, Token, User } from '@/api/types';
import { expectAccessible, expectAccessibleEverywhere } from './support/accessibility';
import { PASSWORD, test } from './support/fixtures';
import {
  anotherTab,
  button,
  chooseFromMenu,
  delayNext,
  dialog,
  input,
  openTab,
  SAVES,
  saveStatus,
  signIn,
  tile,
} from './support/page';
import { svg, TestTemplate } from './support/template';

const ACCENT = '/colors/accent';

const cards = (page: Page) => async () =>
  (await page.getByRole('article').getByRole('link').allInnerTexts()).sort();

async function submit(page: Page, label: string) {
  await button(dialog(page), label).click();
  await dialog(page).waitFor({ state: 'detached' });
}

test('an agency sees only its collection, and loses no work with its grant', async ({
  server,
  visit,
  template,
}) => {
  const list = async <T>(path: string) => (await server.json<{ items: T[] }>('GET', path)).items;
  const named = async <T extends { name: string }>(path: string, name: string) =>
    (await list<T>(path)).find((item) => item.name === name);
  const spring = await TestTemplate.create(server, { name: 'Spring', starter: 'dark' });
  const secret = await TestTemplate.create(server, { name: 'Secret', starter: 'dark' });
  await template.upload({ 'dot.svg': svg(8) });

  // With only `default`, nothing speaks of collections.
  const admin = await visit('ops-admin', '/');
  await admin.getByLabel('Select Lounge').check();
  await admin.getByLabel('Select Spring').check();
  expect(await admin.locator('main').innerText()).not.toMatch(/collection|default/i);

  await openTab(admin, 'Admin');
  await openTab(admin, 'Collections');
  await server.request('PUT', '/collections/archive', { body: {} });
  await button(admin, 'New collection').click();
  await dialog(admin).getByLabel('Name').fill('archive');
  await dialog(admin).getByLabel('Review its releases').check();
  await button(dialog(admin), 'Create').click();
  await dialog(admin).getByText('There is a collection of that name already').waitFor();
  await dialog(admin).getByLabel('Name').fill('agency');
  await submit(admin, 'Create');
  const reviewed = (await list<Collection>('/collections')).filter((it) => it.require_review);
  expect(reviewed.map(({ name }) => name)).toEqual(['agency']);

  await openTab(admin, 'API tokens');
  await button(admin, 'New token').click();
  await dialog(admin).getByLabel('Name').fill('studio-ci');
  await dialog(admin).getByLabel('Role').selectOption('Grants only');
  await button(admin, 'Add a grant').click();
  await submit(admin, 'Create');
  const agencyEditor = { role: 'none', grants: { agency: 'editor' } };
  expect(await named<Token>('/tokens', 'studio-ci')).toMatchObject(agencyEditor);

  await openTab(admin, 'Users');
  await button(admin, 'New user').click();
  await dialog(admin).getByLabel('Name').fill('studio');
  await dialog(admin).getByLabel('Role').selectOption('Grants only');
  await button(admin, 'Add a grant').click();
  await dialog(admin).getByLabel('Rights in agency').selectOption('Publisher');
  for (const box of await dialog(admin).locator('[type=password]').all()) await box.fill(PASSWORD);
  await expectAccessibleEverywhere(admin);
  await submit(admin, 'Create');

  // One of the selection is moved by a colleague, and another has a schedule that nobody approved.
  const { id: release } = await template.publish(1, { publish_at: '2099-01-01T00:00:00Z' });
  await openTab(admin, 'Templates');
  await button(admin, 'Move to a collection').click();
  await dialog(admin).getByLabel('Move to').selectOption('agency');
  await dialog(admin).getByText('will need a second publisher’s approval').waitFor();
  await server.request('PUT', `${spring.path}/collection`, { body: { collection: 'archive' } });
  await button(admin, 'Move 2 templates').click();
  await dialog(admin).getByText('Spring · Somebody has moved it to archive').waitFor();
  await dialog(admin).getByText('Lounge · It has a scheduled release').waitFor();
  await expectAccessible(admin);
  await server.request('DELETE', `${template.path}/releases/${release}`);

  // Closing the dialog stops the move, and what has arrived is no longer ticked.
  const first = await delayNext(admin, /\/collection$/, 'answer');
  await button(admin, 'Move 2 templates').click();
  await first.caught;
  await button(dialog(admin), 'Cancel').click();
  first.release();
  await admin.getByText('The move to agency stopped after 1 of 2').waitFor();
  await admin.getByLabel('Select Lounge').and(admin.locator(':not(:checked)')).waitFor();
  expect(await admin.getByLabel('Select Spring').isChecked()).toBe(true);

  // A card that leaves the list does not take its dialog's refusal with it.
  await admin.getByLabel('Collection', { exact: true }).selectOption('archive');
  await chooseFromMenu(admin, 'Actions for Spring', 'Move to a collection');
  await dialog(admin).getByLabel('Move to').selectOption('agency');
  await server.request('PUT', `${spring.path}/collection`, { body: { collection: 'default' } });
  await button(dialog(admin), 'Move').click();
  await expect.poll(() => admin.locator('article').count()).toBe(0);
  await dialog(admin).getByText('Spring · Somebody has moved it to default').waitFor();
  await submit(admin, 'Move');
  await admin.getByLabel('Collection', { exact: true }).selectOption('default');
  await expect.poll(cards(admin)).toEqual(['Secret']);

  const studio = await visit(null, '/');
  const forbidden: string[] = [];
  studio.context().on('response', (answer) => {
    if (answer.status() === 403) forbidden.push(answer.url());
  });
  await signIn(studio, 'studio', PASSWORD);
  await expect.poll(cards(studio)).toEqual(['Lounge', 'Spring']);
  expect(await studio.getByRole('link', { name: /^(Rooms|Admin)$/ }).count()).toBe(0);
  await openTab(studio, 'Schedule');
  await studio.getByText('Nothing is scheduled').waitFor();
  await openTab(studio, 'Templates');
  await button(studio, 'New template').click();
  await dialog(studio).getByLabel('Name').fill('Pitch');
  await submit(studio, 'Create');
  await chooseFromMenu(studio, 'Actions for Pitch', 'Make a variant');
  await dialog(studio).getByLabel('Name').fill('Pitch at night');
  await submit(studio, 'Create');
  const made = await list<TemplateSummary>('/templates?q=Pitch');
  expect(made.map(({ collection }) => collection)).toEqual(['agency', 'agency']);

  // A joint release with a hidden template can be neither decided nor called off.
  const items = [spring, secret].map(({ id }) => ({ template: id, revision: 1 }));
  await server.request('POST', '/releases', { body: { items } });
  await studio.goto('/reviews');
  await openTab(studio, 'Spring');
  await studio.getByRole('region', { name: 'Decision' }).getByText('may not publish').waitFor();
  expect(await button(studio, /^(Approve|Reject|Call off)$/).count()).toBe(0);

  await studio.goto(`${template.path}/files`);
  await tile(studio, 'dot.svg').click();
  await dialog(studio).getByText('image/svg+xml').waitFor();
  await studio.keyboard.press('Escape');
  for (const tab of ['History', 'Variants', 'Publish', 'Edition', 'Design']) {
    await openTab(studio, tab);
    await studio.locator('[aria-current=page]', { hasText: tab }).waitFor();
    await expect.poll(() => studio.getByRole('status', { name: 'Loading' }).count()).toBe(0);
  }

  // The grant goes while a save is on its way, and while another admin gives a second one.
  const save = await delayNext(studio, SAVES, 'request');
  await input(studio, ACCENT).fill('#123456');
  await save.caught;
  await admin.goto('/admin');
  await button(admin, 'Grants of studio').click();
  const user = `/users/${(await named<User>('/users', 'studio'))?.id}`;
  const grant = (grants: object) => server.request('PATCH', user, { body: { grants } });
  await grant({ archive: 'viewer', agency: 'editor' });
  await button(admin, 'Remove the grant on agency').click();
  await button(admin, 'Save').click();
  await dialog(admin).getByText('has changed this meanwhile: agency · Editor').waitFor();
  await submit(admin, 'Save');
  expect((await named<User>('/users', 'studio'))?.grants).toEqual({ archive: 'viewer' });

  await studio.getByText('You no longer have access to this template').waitFor();
  save.release();
  await saveStatus(studio, 'Unsaved');
  await button(studio, 'Show my changes').click();
  expect(await dialog(studio).getByRole('textbox').inputValue()).toMatch(/Accent: "#123456"$/);
  await studio.keyboard.press('Escape');
  await expectAccessible(studio);
  expect(forbidden).toEqual([]);

  // Deleting a collection takes its grants, which were the last that the designer had.
  await openTab(admin, 'Collections');
  await admin.getByRole('row', { name: /agency 4 .*studio-ci \(token\) · Editor/ }).waitFor();
  await admin.getByLabel('Review releases in agency').press('Space');
  await submit(admin, 'Switch review off');
  expect(await named<Collection>('/collections', 'agency')).toMatchObject({
    require_review: false,
  });
  await expectAccessibleEverywhere(admin);
  await button(admin, 'Delete archive').click();
  await dialog(admin).getByText('studio · Viewer').waitFor();
  await submit(admin, 'Delete');
  const tab = await anotherTab(studio, secret.path);
  await tab.getByText('You have no access yet').waitFor();
  await tab.close();

  await grant({ agency: 'editor' });
  await saveStatus(studio, 'Saved');
  expect(await template.valueAt(ACCENT)).toBe('#123456');
});
