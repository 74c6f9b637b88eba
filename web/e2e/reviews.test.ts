/** A collection with review, in which one publisher sends releases and another decides. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectAccessibleEverywhere } from './support/accessibility';
import { test } from './support/fixtures';
import { button, delayNext, dialog, expectFill, openTab } from './support/page';
import { TestTemplate } from './support/template';

const BUBBLE = '/bubbles/outgoing/background';
const NOTE = '<b>Too dark</b> for the season';

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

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
