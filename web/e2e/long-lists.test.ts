/** What is too long to draw at once can still all be reached. */
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { button, field, input, saveStatus } from './support/page';
import { TestTemplate } from './support/template';

test('a long map has pages, which a link, a search and a new key all lead to', async ({
  server,
  visit,
}) => {
  const config = Object.fromEntries(Array.from({ length: 90 }, (_, n) => [`key-${n}`, 'Text']));
  const schema = { additionalProperties: { type: 'string' } };
  const template = await TestTemplate.withSchema(server, 'strings', schema, config);
  const page = await visit('ops-a', `${template.path}?field=/key-45`);
  const fields = page.locator('[data-field]');
  await field(page, '/key-45').locator('textarea:focus').fill('Linked');
  expect(await fields.count()).toBe(20);
  await page.getByText('Page 3 of 5').waitFor();
  await button(page, 'Next page').click();
  await input(page, '/key-60').fill('Turned');

  await page.getByLabel('Search 90 names').fill('key-89');
  await input(page, '/key-89').fill('Found');
  expect(await fields.count()).toBe(1);

  await page.getByLabel('New name').fill('fresh');
  await button(page, 'Add').click();
  await input(page, '/fresh').fill('New');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('')).toEqual({
    ...config,
    'key-45': 'Linked',
    'key-60': 'Turned',
    'key-89': 'Found',
    fresh: 'New',
  });
});

test('the schedule shows more on request, also beyond a page of the server', async ({
  visit,
  template,
}) => {
  const all = 255;
  for (let hours = 1; hours <= all; hours++)
    await template.publish(1, { publish_at: new Date(Date.now() + hours * 3_600_000) });
  const page = await visit('ops-a', '/schedule');
  const cards = () => page.locator('article').count();
  for (const count of [30, 60, 90, 120, 150, 180, 210, 240, 250]) {
    await expect.poll(cards).toBe(count);
    await page.getByText('Load more').click();
  }
  await expect.poll(cards).toBe(all);
  expect(await page.getByText('Load more').count()).toBe(0);
});

test('a long difference shows its start, and the rest on request', async ({ visit, template }) => {
  const tokens = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`t${n}`, '#112233']));
  await template.patch({ tokens });
  const page = await visit('ops-a', `${template.path}/history`);
  await page.getByText('and 20 more').waitFor();
  await button(page, 'Load more').click();
  await expect.poll(() => page.getByText('#112233', { exact: true }).count()).toBe(50);
});

test('the API reference goes on to its last chapter by itself', async ({ visit }) => {
  const page = await visit(null, '/docs');
  await page.locator('#schema-Template').waitFor();
});
