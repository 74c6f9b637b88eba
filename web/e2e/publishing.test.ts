/** Reviewing, publishing and ending releases. */
import { expect } from 'vitest';
import type { Release } from '@/api/types';
import { test } from './support/fixtures';
import {
  button,
  delayNext,
  dialog,
  field,
  input,
  loseNextAnswer,
  openTab,
  SAVES,
} from './support/page';
import { png, svg, TestTemplate } from './support/template';

const FAR_OFF = { publish_at: '2099-01-01T00:00:00Z' };

test("publishing ships the revision on screen, not a colleague's later one, and rolls back", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByText('Text is readable').waitFor();
  await template.patch({ colors: { accent: '#B3141F' } });
  await page.getByText('Revision 2 is newer').waitFor();
  await button(page, 'Publish revision 1').click();
  await expect.poll(() => template.published()).toBe(1);
  const tokens = await page.getByRole('link', { name: 'Tokens', exact: true }).getAttribute('href');
  expect(tokens).toBe(`/themes/${template.id}.tokens.json`);

  await button(page, 'Review it').click();
  await page.getByText('Colours › Accent').waitFor();
  await button(page, 'Publish revision 2').click();
  await expect.poll(() => template.published()).toBe(2);

  await button(page, 'Roll back').click();
  await button(page, 'Roll back to revision 1').click();
  await expect.poll(() => template.published()).toBe(1);

  await page.getByText('This is what apps get now.').waitFor();
  await button(page.getByRole('article').filter({ hasText: 'Revision 1' }), 'Withdraw').click();
  await button(dialog(page), 'Withdraw').click();
  await expect.poll(() => template.published()).toBeUndefined();
});

test("a release is scheduled in the operator's time zone, and called off", async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByText('At a time').click();
  const time = page.getByLabel('Date and time (Asia/Shanghai)');
  await time.fill('2001-02-01T08:00');
  await button(page, 'Schedule revision 1').click();
  await page.getByText('Choose a time in the future.').waitFor();

  await time.fill('2099-02-01T08:00');
  await button(page, 'Schedule revision 1').click();
  await button(page, 'Call off').click();
  await button(dialog(page), 'Call off').click();
  await page.getByText('Called off').waitFor();
  const { items } = await server.json<{ items: Release[] }>('GET', `${template.path}/releases`);
  expect(items.map(({ publish_at }) => Date.parse(publish_at))).toEqual([Date.UTC(2099, 1, 1)]);
});

test('a date is typed straight through, with a year of four digits', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByText('At a time').click();
  await page.getByLabel('Date and time').pressSequentially('010120990830A');
  expect(await page.getByLabel('Date and time').inputValue()).toBe('2099-01-01T08:30');
});

test("Publish waits for one's own edit, and then stays on that revision", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  const save = await delayNext(page, SAVES, 'request');
  await input(page, '/colors/accent').fill('#FF0000');
  await openTab(page, 'Publish');
  await save.caught;
  save.release();
  await button(page, 'Publish revision 2').waitFor();

  await template.patch({ colors: { link: '#00AA00' } });
  await page.getByText('Revision 3 is newer').waitFor();
  await button(page, '切换到中文').click();
  await button(page, '发布版本 2').click();
  await expect.poll(() => template.published()).toBe(2);
});

test('a late "Call off" takes nothing offline', async ({ visit, template }) => {
  await template.publish(1);
  const page = await visit('ops-a', '/');
  // In place of racing a clock: the list is as it was just before the release fell due.
  await page.route(/\/releases\?/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace('"live"', '"scheduled"'),
    });
  });
  await page.goto(`${template.path}/publish`);
  await button(page, 'Call off').click();
  await page.unrouteAll({ behavior: 'wait' });
  // Coming back to the tab loads the list again.
  await page.dispatchEvent('body', 'visibilitychange');
  await page.getByRole('article').getByText('Live', { exact: true }).waitFor();

  await button(dialog(page), 'Call off').click();
  await dialog(page).getByText('It is too late').waitFor();
  expect(await template.published()).toBe(1);
});

test('Withdraw names every schedule that it cancels, also one that came meanwhile', async ({
  visit,
  template,
}) => {
  await template.publish(1);
  await template.patch({ colors: { accent: '#B3141F' } });
  const page = await visit('ops-a', `${template.path}/publish`);
  await button(page, 'Withdraw').click();
  await dialog(page).getByText('Nothing will be live').waitFor();
  await template.publish(2, FAR_OFF);

  await button(dialog(page), 'Withdraw').click();
  await dialog(page).getByText('Revision 2 · Jan 1, 2099').waitFor();
  expect(await template.published()).toBe(1);
  await button(dialog(page), 'Withdraw').click();
  await expect.poll(() => template.releaseStates()).toEqual(['2 cancelled', '1 withdrawn']);
});

test("publishing over a colleague's newer release asks first", async ({ visit, template }) => {
  const page = await visit('ops-a', `${template.path}/publish`);
  await button(page, 'Publish revision 1').waitFor();
  await template.patch({ colors: { accent: '#B3141F' } });
  await template.publish(2);
  await button(page, 'Roll back to revision 1').click();
  await dialog(page).getByText('revision 2, which is newer').waitFor();
  expect(await template.published()).toBe(2);
  await button(page, 'Go ahead').click();
  await expect.poll(() => template.published()).toBe(1);
});

test.for([
  ['Call them off, and go ahead', 'cancelled'],
  ['Keep them, and go ahead', 'scheduled'],
] as const)(
  'a schedule that would undo a release is named: %s',
  async ([answer, state], { visit, template }) => {
    await template.publish(1, FAR_OFF);
    await template.patch({ colors: { accent: '#B3141F' } });
    const page = await visit('ops-a', `${template.path}/publish`);
    await button(page, 'Publish revision 2').click();
    await dialog(page).getByText('Revision 1 · Jan 1, 2099').waitFor();
    await button(page, answer).click();
    await expect.poll(() => template.releaseStates()).toEqual(['2 live', `1 ${state}`]);
  },
);

test('a schedule whose answer was lost is made once', async ({ visit, template }) => {
  const page = await visit('ops-a', `${template.path}/publish`);
  await loseNextAnswer(page, 'POST');
  await page.getByText('At a time').click();
  await page.getByLabel('Date and time').fill('2099-02-01T08:00');
  await button(page, 'Schedule revision 1').click();
  await page.getByText('The server cannot be reached').waitFor();
  await button(page, 'Schedule revision 1').click();
  await expect.poll(() => page.getByLabel('Date and time').inputValue()).toBe('');
  expect(await template.releaseStates()).toEqual(['1 scheduled']);
});

test('the checks claim only what was checked', async ({ server, visit }) => {
  const template = await TestTemplate.create(server, { name: 'Tokens', schema: 'any' });
  await template.upload({ 'strip.png': png(5000, 1) });
  const page = await visit('ops-a', `${template.path}/publish?revision=1`);
  await page.getByText('Contrast is checked only for chat-room themes.').waitFor();
  await button(page, 'Review it').click();
  await page.getByText('5000 × 1 pixels').waitFor();
});

test('a template that is trashed while open is no longer shown as live', async ({
  server,
  visit,
  template,
}) => {
  await template.publish(1);
  const page = await visit('ops-a', `${template.path}/history`);
  await page.getByText('Live', { exact: true }).waitFor();
  await server.request('DELETE', template.path, { headers: { 'If-Match': '"1"' } });
  await page.getByText('This template is in the trash.').waitFor();
  expect(await page.getByText('Live', { exact: true }).count()).toBe(0);
});

test('a failed check leads to its field', async ({ visit, template }) => {
  await template.patch({ dark: { bubbles: { incoming: { text: '#333333' } } } });
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByRole('link', { name: 'Dark mode › Bubbles › Incoming › Text' }).click();
  await field(page, '/dark/bubbles/incoming/text').locator('input:focus').waitFor();
});

test('the review says what a phone downloads, and what stays private', async ({
  visit,
  template,
}) => {
  await template.upload({ 'icons/send.svg': svg(8), 'quote.txt': 'Private' });
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByText(`Phones download up to · 1 file · ${svg(8).length} B`).waitFor();
  await page.getByText('Staying private · 1 file · 7 B').click();
  await page.locator('details[open]').getByText('quote.txt').waitFor();
});
