/** The second half of a double click does nothing to what the first has put under the pointer. */
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { button, choose, delayNext, dialog, file, tile, UPLOADS } from './support/page';
import { svg } from './support/template';

/** Wherever the layout has the two, so that no test depends on their overlap. */
async function secondClick(page: Page, target: Locator) {
  await target.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('opening a file neither deletes it nor closes its dialog', async ({ visit, template }) => {
  await template.upload({ 'spare.svg': svg(8) });
  const page = await visit('ops-b', `${template.path}/files`);
  const deletions: string[] = [];
  page.on('request', (request) => request.method() === 'DELETE' && deletions.push(request.url()));
  await tile(page, 'spare.svg').click();
  const remove = button(dialog(page), 'Delete');
  await secondClick(page, remove);
  await page.mouse.move(5, 400);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await remove.click({ trial: true });
  expect(deletions).toEqual([]);

  await remove.click();
  await tile(page, 'spare.svg').waitFor({ state: 'detached' });
  expect(deletions).toHaveLength(1);
});

test('sending again does not cancel the upload', async ({ visit, template }) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await page.route(UPLOADS, (route) => route.abort(), { times: 1 });
  await choose(page, 'Choose files', file('retried.svg', svg(8)));
  await button(page, 'Try again').waitFor();
  const upload = await delayNext(page, UPLOADS, 'request');
  await button(page, 'Try again').click();
  await upload.caught;
  await secondClick(page, button(page, 'Cancel'));
  await button(page, 'Cancel').click({ trial: true });
  upload.release();
  await tile(page, 'retried.svg').waitFor();
});

// Last, since it turns review on for the file's server.
test('a review is not decided by a click that began on another button', async ({
  server,
  template,
  visit,
}) => {
  await server.request('PUT', '/collections/default', { body: { require_review: true } });
  const { id } = await template.publish(1);
  const page = await visit('ops-admin', `/reviews/${template.id}/${id}`);
  await page.getByRole('textbox', { name: 'Your note' }).fill('Seen');
  // These move up to where "I have looked again" was.
  await secondClick(page, button(page, 'Approve'));
  await secondClick(page, button(page, 'Reject'));
  await button(page, 'Approve').click({ trial: true });
  expect(await template.releaseStates()).toEqual(['1 in_review']);

  await button(page, 'Approve').dblclick();
  await page.getByText('It went live on').waitFor();
  expect(await template.releaseStates()).toEqual(['1 live']);
});
