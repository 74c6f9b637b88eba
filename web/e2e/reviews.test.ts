/** A collection with review, in which one publisher sends releases and another decides. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Release } from '@/api/types';
import { expectAccessibleEverywhere } from './support/accessibility';
import { test } from './support/fixtures';
import { button, chooseFromMenu, delayNext, dialog, expectFill, openTab } from './support/page';
import { TestTemplate } from './support/template';

const BUBBLE = '/bubbles/outgoing/background';
const NOTE = '<b>Too dark</b> for the season';

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const pageOf = ({ template, id }: Release) => `/reviews/${template}/${id}`;

test('a release is rejected, sent again, found stale and approved', async ({
  server,
  template,
  visit,
}) => {
  const paint = (background: string) => template.patch({ bubbles: { outgoing: { background } } });
  await paint('#010203');
  await template.publish(2);
  await server.request('PUT', '/collections/default', { body: { require_review: true } });
  await paint('#040506');
  await TestTemplate.create(server, { name: 'Annex', parent: template.id });

  const author = await visit('ops-a', `${template.path}/publish?revision=3`);
  await author.getByText('This goes to review.').waitFor();
  await author.getByLabel('Note').fill('For the spring');
  await button(author, 'Send revision 3 for review').click();
  await author.getByText('Revision 3 has been sent for review').waitFor();
  expect(await template.releaseStates()).toEqual(['3 in_review', '2 live']);
  await paint('#070809');

  await author.getByRole('link', { name: 'All templates' }).click();
  const annex = author.getByRole('article', { name: 'Annex' });
  await annex.waitFor();
  await author.getByRole('radiogroup', { name: 'Show' }).getByText('In review').click();
  await annex.waitFor({ state: 'detached' });
  await author.getByRole('article', { name: 'Lounge' }).getByText('In review').waitFor();
  await openTab(author, 'Reviews');
  await region(author, 'Waiting for others').getByText('You sent this').waitFor();

  // The reviewer sees the revision that was sent, though the head has moved on.
  const reviewer = await visit('ops-admin', '/reviews');
  await reviewer.getByRole('link', { name: 'Reviews 1' }).waitFor();
  await region(reviewer, 'Awaiting you').getByRole('link', { name: 'Lounge' }).click();
  await expectFill(region(reviewer, 'Before: revision 2'), BUBBLE, 'rgb(1, 2, 3)');
  await expectFill(region(reviewer, 'After: revision 3'), BUBBLE, 'rgb(4, 5, 6)');
  await reviewer.getByText('#040506').waitFor();
  await region(reviewer, 'Decision').getByText('For the spring').waitFor();
  await button(reviewer, 'Reject').click();
  await reviewer.getByText('Say why you reject it.').waitFor();
  await expectAccessibleEverywhere(reviewer);
  await reviewer.keyboard.insertText(NOTE);
  await button(reviewer, 'Reject').click();
  await reviewer.getByText('Rejected by ops-admin').waitFor();

  await author.goto(`${template.path}/publish?revision=4`);
  const banner = author.getByRole('alert').filter({ hasText: `rejected Lounge: “${NOTE}”` });
  await button(banner, 'Dismiss').click();
  await banner.waitFor({ state: 'detached' });
  await region(author, 'Releases').getByText(NOTE).waitFor();
  await button(author, 'Send revision 4 for review').click();
  const link = region(author, 'Releases').getByRole('link', { name: 'Open the review' });
  await reviewer.goto((await link.getAttribute('href')) ?? '');
  await region(reviewer, 'Before: revision 2').waitFor();

  // Revision 1 goes live while the approval is on its way.
  const approval = await delayNext(reviewer, /\/approve$/, 'request');
  await button(reviewer, 'Approve').click();
  await approval.caught;
  const { id } = await template.publish(1, { replaces: 2 });
  await author.request.post(`/api/v1${template.path}/releases/${id}/approve`, {
    data: { note: 'Seen' },
    failOnStatusCode: true,
  });
  approval.release();
  await reviewer.getByText('Nothing was approved').waitFor();
  await region(reviewer, 'Before: revision 1').waitFor();
  expect(await button(reviewer, 'Approve').isDisabled()).toBe(true);
  expect(await template.published()).toBe(1);
  await button(reviewer, 'I have looked again').click();
  await button(reviewer, 'Approve').click();
  await reviewer.getByText('It went live on').waitFor();
  expect(await template.published()).toBe(4);
  await region(author, 'Releases').getByText('Approved by ops-admin').waitFor();
  await region(author, 'Live: revision 4').waitFor();

  // Going back to what was approved waits for nobody, and the form says so.
  const approved = region(author, 'Releases').getByRole('article').filter({ hasText: 'Seen' });
  await button(approved, 'Roll back').click();
  await author.getByText('so it needs no review').waitFor();
  await button(author, 'Roll back to revision 1').click();
  await expect.poll(() => template.published()).toBe(1);

  // One decision covers a joint release, and of two decisions the later one is told.
  await author.goto(`/releases/new?parent=${template.id}`);
  await button(author, 'Send 2 templates for review').click();
  await author.getByText('Sent 2 templates for review').waitFor();
  await openTab(author, 'Open the review');
  await author.getByText('You sent this').waitFor();
  await reviewer.goto(author.url());
  const late = await delayNext(reviewer, /\/approve$/, 'request');
  await button(reviewer, 'Approve').click();
  await late.caught;
  await button(author, 'Call off').click();
  await button(dialog(author), 'Call off').click();
  await author.getByText('It was called off').waitFor();
  late.release();
  await reviewer.getByText('nothing of yours was recorded').waitFor();
  expect(await template.published()).toBe(1);
});

test('what stops or ends a request is said, and a stale form never skips review', async ({
  server,
  visit,
}) => {
  const review = (require_review: boolean) =>
    server.request('PUT', '/collections/brand', { body: { require_review } });
  await review(true);
  const promo = (maxLength: number) => ({
    'x-extends': 'chat-room',
    properties: { promo: { type: 'string', maxLength } },
  });
  await server.request('PUT', '/schemas/promo', { body: promo(9) });
  const start = { name: 'Gala', collection: 'brand', schema: 'promo', config: { promo: 'Long' } };
  const gala = await TestTemplate.create(server, start);
  await gala.patch({ promo: 'A' });
  const time = { publish_at: '2099-01-01T00:00:00Z' };
  const [early, rival] = [await gala.publish(1, time), await gala.publish(2, time)];

  const page = await visit('ops-a', pageOf(rival));
  await button(page, 'Approve').click();
  await page.getByText('Approved by ops-a').waitFor();
  await page.goto(pageOf(early));
  await button(page, 'Approve').click();
  await page.getByText('script has since scheduled revision 2 of Gala for the same time').waitFor();
  await server.request('PUT', '/schemas/promo', { body: promo(1), headers: { 'If-Match': '*' } });
  await button(page, 'Approve').click();
  await page.getByText('The schema of Gala no longer allows revision 1').waitFor();
  await button(page, 'Call off').press('Enter');
  await button(dialog(page), 'Call off').press('Enter');
  await dialog(page).waitFor({ state: 'detached' });
  await page.locator(':focus').getByText('It was called off').waitFor();
  expect(await gala.releaseStates()).toEqual(['2 scheduled', '1 cancelled']);

  // The form read that there is review, and it is switched off before the button is pressed.
  await page.goto(`/releases/new?parent=${gala.id}`);
  const send = button(page, 'Send 1 template for review');
  await send.waitFor();
  await review(false);
  await send.click();
  await page.getByText('Nothing was sent, since this no longer needs review').waitFor();
  expect(await gala.published()).toBeUndefined();
  await button(page, 'Publish 1 template').click();
  await expect.poll(() => gala.published()).toBe(2);

  await review(true);
  const shades = Array.from({ length: 201 }, (_, at) => [`shade${1000 + at}`, '#102030'] as const);
  await gala.patch({ tokens: Object.fromEntries(shades) });
  const last = await gala.publish(3, { pending: 'keep' });
  await page.goto(`${gala.path}/publish?revision=2`);
  await button(page, 'Withdraw').click();
  await dialog(page).getByText('Revision 3 · once approved · script').waitFor();
  await page.goto(pageOf(last));
  await button(page, 'Load more').click();
  await page.getByText('shade1200').waitFor();
  await page.getByLabel('Your note').fill(NOTE);

  const admin = await visit('ops-admin', '/?collection=brand');
  await chooseFromMenu(admin, 'Actions for Gala', 'Move to trash');
  await dialog(admin).getByText('Revision 3 · once approved · script').waitFor();
  await button(dialog(admin), 'Move to trash').click();
  await page.getByText('It was called off').waitFor();
  await page.getByText(`Your note was: ${NOTE}`).waitFor();
  await server.request('POST', `/templates/${gala.id}/purge`);
  await page.reload();
  await page.getByText('This request can no longer be opened').waitFor();
});
