/** Joint releases, ends, the schedule and preview links. */
import jsQR from 'jsqr';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectAccessibleEverywhere } from './support/accessibility';
import { test } from './support/fixtures';
import { button, chooseFromMenu, dialog, loseNextAnswer, openTab, typedTime } from './support/page';
import type { Server } from './support/server';
import { TestTemplate } from './support/template';

const END = 'End (Asia/Shanghai)';

const named = (server: Server, name: string) =>
  TestTemplate.create(server, { name, starter: 'light' });
const row = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true });
const card = (page: Page, name: string) => page.getByRole('article', { name, exact: true });

async function newestEnd(template: TestTemplate) {
  const [newest] = await template.releases();
  return newest?.ends_at && new Date(newest.ends_at).toISOString();
}

async function scan(image: Locator) {
  const pixels = await image.evaluate(async (picture: HTMLImageElement) => {
    await picture.decode();
    const canvas = new OffscreenCanvas(200, 200).getContext('2d')!;
    canvas.drawImage(picture, 0, 0, 200, 200);
    return canvas.getImageData(0, 0, 200, 200).data.join();
  });
  return jsQR(Uint8ClampedArray.from(pixels.split(','), Number), 200, 200)?.data;
}

test('a selection is scheduled once as it was shown, past a colleague, and called off', async ({
  server,
  visit,
}) => {
  const [plum, pine, reed] = [
    await named(server, 'Plum'),
    await named(server, 'Pine'),
    await named(server, 'Reed'),
  ];
  await plum.publish(1);
  await plum.patch({ colors: { accent: '#B3141F' } });
  const page = await visit('ops-a', '/?show=live');
  await page.getByLabel('Select Plum').press('Space');
  expect(await page.getByRole('article').count()).toBe(1);
  await page.getByRole('radiogroup').getByText('Draft').click();
  await page.getByLabel('Select Pine').press('Space');
  await page.reload();
  await button(page, 'Select all that match').click();
  await page.getByText('3 selected').waitFor();
  await button(page, 'Publish or schedule').click({ trial: true });
  await page.getByLabel('Select Reed').press('Enter');

  await row(page, 'Plum').getByText('Replaces revision 1').waitFor();
  await page.getByText('At a time').click();
  await page.getByLabel('Date and time (Asia/Shanghai)').fill('2099-02-01T08:00:05');
  await page.getByLabel(END).fill('2099-02-01T07:00');
  await page.getByLabel('Note').fill('<b>Spring</b>');
  await button(page, 'Schedule 3 templates').click();
  await page.getByText('Choose an end in the future, and after the start.').waitFor();
  await page.getByLabel(END).fill('2099-02-15T08:00');

  await pine.patch({ colors: { accent: '#B3141F' } });
  await pine.publish(2);
  await button(page, 'Schedule 3 templates').click();
  await dialog(page).getByText('revision 2, which is newer').waitFor();
  await plum.publish(1, { publish_at: '2099-03-01T00:00:00Z' });
  await button(page, 'Go ahead').click();
  await dialog(page).getByText('Revision 1 · Mar 1, 2099').waitFor();
  await loseNextAnswer(page, 'POST');
  await button(page, 'Call them off, and go ahead').click();
  await dialog(page).getByText('The server cannot be reached').waitFor();
  await button(page, 'Call them off, and go ahead').click();
  await page.getByText('Scheduled 3 templates').waitFor();
  expect(await plum.releaseStates()).toEqual(['2 scheduled', '1 cancelled', '1 live']);
  expect(await pine.releaseStates()).toEqual(['1 scheduled', '2 live']);

  await openTab(page, 'See the schedule');
  const starts = page.getByRole('region', { name: 'February 1, 2099' }).getByRole('article');
  await starts.getByText('8:00:05 AM GMT+8').waitFor();
  await starts.getByText('3 templates · ops-a · <b>Spring</b>').waitFor();
  await page.getByRole('region', { name: 'February 15, 2099' }).getByText('Ends').waitFor();
  await expectAccessibleEverywhere(page);
  await button(page, 'Call off Reed').click();
  await button(dialog(page), 'Call off').click();
  await starts.getByText('2 templates').waitFor();
  expect(await reed.releaseStates()).toEqual(['1 cancelled']);
  await button(page, 'Call off all').click();
  await button(dialog(page), 'Call off all').click();
  await page.getByText('Nothing is scheduled').waitFor();
  expect(await pine.releaseStates()).toEqual(['1 cancelled', '2 live']);
  await reed.publish(1, { publish_at: '2099-03-31T16:00:00Z' });
  await page.getByRole('region', { name: 'April 1, 2099' }).getByText('Reed').waitFor();
});

test('a parent is published with its variants, less one that stops the release', async ({
  server,
  visit,
}) => {
  const parent = await named(server, 'Lanterns');
  const variant = (name: string, config = {}) =>
    TestTemplate.create(server, { name, parent: parent.id, config });
  const jade = await variant('Jade', { bubbles: { incoming: { text: '#EEEEEE' } } });
  const gold = await variant('Gold');
  await jade.publish(1, { ends_at: '2098-01-01T00:00:00Z' });
  await server.request('PUT', `${jade.path}/edition`, { body: { stock: 1000 } });
  await parent.patch({ colors: { accent: '#B3141F' } });
  const page = await visit('ops-a', '/');
  await card(page, 'Lanterns').getByText('2 variants').waitFor();
  await card(page, 'Jade').getByText('Variant of Lanterns').waitFor();
  await card(page, 'Jade').getByText('Ends · Jan 1, 2098').waitFor();
  await card(page, 'Jade').getByText('0 of 1,000 claimed').waitFor();
  await chooseFromMenu(page, 'Actions for Lanterns', 'Publish with variants');

  await page.getByText('2 variants are behind their parent').waitFor();
  await row(page, 'Jade').getByText('Keeps its end, Jan 1, 2098').waitFor();
  await page.getByLabel('Note').fill('Festival');
  await row(page, 'Jade')
    .getByRole('link', { name: 'Bubbles › Incoming › Text' })
    .first()
    .waitFor();
  await expectAccessibleEverywhere(page);
  await openTab(page, 'Gold');
  await button(page, 'Publish revision 1').waitFor();
  await page.goBack();
  await row(page, 'Gold').waitFor();

  await server.request('DELETE', gold.path, { headers: { 'If-Match': '"1"' } });
  await button(page, 'Publish 3 templates').click();
  await page.getByText('“Gold” stopped the release').waitFor();
  expect(await parent.releases()).toEqual([]);
  await button(page, 'Leave it out').click();
  await loseNextAnswer(page, 'POST');
  await button(page, 'Publish 2 templates').click();
  await page.getByText('It may have gone through.').waitFor();
  await button(page, 'Publish 2 templates').click();
  await page.getByText('Published 2 templates').waitFor();
  expect(await parent.releases()).toMatchObject([{ revision: 2, note: 'Festival', ends_at: null }]);
  expect(await newestEnd(jade)).toBe('2098-01-01T00:00:00.000Z');
});

test('an end outlasts a fix until it is removed, and an ended theme comes back knowingly', async ({
  visit,
  template,
}) => {
  const end = Date.UTC(2098, 0, 1, 0, 0, 7);
  await template.publish(1, { ends_at: new Date(end).toISOString() });
  await template.patch({ listing: { name: { en: 'Lounge' } } });
  const page = await visit('ops-a', `${template.path}/publish`);
  expect(await page.getByLabel(END).inputValue()).toBe(typedTime(end));
  await button(page, 'Publish revision 2').click();
  await page.getByText('Was to end Jan 1, 2098').waitFor();
  expect(await newestEnd(template)).toBe('2098-01-01T00:00:07.000Z');

  await page.getByText('This theme is in the catalogue.').waitFor();
  await page.clock.setFixedTime(end);
  await page.getByText('will be in the catalogue once it is published').waitFor();
  await page.getByText('Ended · Jan 1, 2098').waitFor();
  await page.getByText('Publishing after that brings it back.').waitFor();
  await button(page, 'Publish revision 2').click({ trial: true });
  expect(await page.getByLabel(END).inputValue()).toBe('');

  await page.clock.setFixedTime(Date.now());
  await page.getByText('This end is kept').waitFor();
  await page.getByLabel(END).press('Backspace');
  await button(page, 'Change the end').click();
  await page.locator('input:invalid:focus').waitFor();
  await button(page, 'Keep it as it was').click();
  await button(page, 'Remove the end').click();
  await button(page, 'Change the end').click();
  await expect.poll(() => newestEnd(template)).toBeNull();
  expect(await template.releaseStates()).toEqual(['2 live', '2 replaced', '1 replaced']);
});

test('a colleague’s newer end is neither replaced nor passed unasked', async ({
  visit,
  template,
}) => {
  await template.publish(1, { ends_at: '2098-01-01T00:00:00Z' });
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByLabel(END).fill('2098-02-01T08:00');
  await template.publish(1, { ends_at: '2098-03-01T00:00:00Z' });
  await page.getByText('Was to end Jan 1, 2098').waitFor();
  await button(page, 'Change the end').click();
  await dialog(page).getByText('now set to end Mar 1, 2098').waitFor();
  await template.publish(1, { ends_at: null });
  await button(page, 'Go ahead').click();
  await dialog(page).getByText('now has no end').waitFor();
  expect(await newestEnd(template)).toBeNull();
  await button(page, 'Go ahead').click();
  await dialog(page).waitFor({ state: 'detached' });
  expect(await newestEnd(template)).toBe('2098-02-01T00:00:00.000Z');

  await page.getByLabel(END).fill('2098-04-01T08:00');
  await template.patch({ colors: { accent: '#B3141F' } });
  await button(page, 'Review it').click();
  await button(page, 'Publish revision 2').waitFor();
  expect(await page.getByLabel(END).inputValue()).toBe('2098-04-01T08:00');

  // The joint form, whose end nobody touches, is still open when a colleague's earlier end has come.
  await page.goto(`/releases/new?parent=${template.id}`);
  await page.getByText('Keeps its end, Feb 1, 2098').waitFor();
  await template.publish(1, { ends_at: '2097-01-01T00:00:00Z' });
  await page.clock.setFixedTime('2097-06-01');
  await button(page, 'Publish 1 template').click();
  await dialog(page).getByText('brings it back').waitFor();
  expect((await template.head()).live_revision).toBe(1);
});

test("a preview link's QR code leads to its revision until it is revoked", async ({
  visit,
  template,
}) => {
  await template.patch({ colors: { accent: '#B3141F' } });
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Make a preview link').click();
  await dialog(page).getByLabel('Revision').fill('9');
  await button(page, 'Create').click();
  await page.getByText('This template has no such revision.').waitFor();
  await dialog(page).getByLabel('Revision').fill('1');
  await page.getByLabel('Works for').selectOption('30 days');
  await button(page, 'Create').click();
  await page.getByText('A phone cannot reach 127.0.0.1').waitFor();

  const url = await scan(page.getByAltText('QR code of the link'));
  await button(dialog(page), 'Copy').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(url);
  expect(await (await fetch(url!)).json()).toMatchObject({ id: template.id, revision: 1 });
  await button(page, 'Close').click();
  await button(page, 'Revoke').click();
  await button(dialog(page), 'Revoke').click();
  await expect.poll(async () => (await fetch(url!)).status).toBe(404);
  await page.getByRole('group', { name: 'Preview of revision 1' }).waitFor({ state: 'detached' });
});
