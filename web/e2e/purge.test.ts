/** Erasing a template from the trash. */
import { expect } from 'vitest';
import { expectAccessibleEverywhere } from './support/accessibility';
import { TestEdition } from './support/editions';
import { test } from './support/fixtures';
import { button, delayNext, dialog } from './support/page';
import type { Server } from './support/server';
import { TestTemplate } from './support/template';

const TRASH = '/?show=trash';

const trash = ({ server, path }: TestTemplate) =>
  server.request('DELETE', path, { headers: { 'If-Match': '*' } });

async function trashed(server: Server, name: string) {
  const template = await TestTemplate.create(server, { name, starter: 'light' });
  await trash(template);
  return template;
}

test('an admin erases a template by keyboard, and its open page says so', async ({
  server,
  visit,
}) => {
  const template = await TestTemplate.create(server, { name: '<i>Autumn', starter: 'dark' });
  const publisher = await visit('ops-a', template.path);
  await publisher.getByRole('heading', { name: '<i>Autumn' }).waitFor();
  await trash(template);
  await publisher.getByText('This template is in the trash.').waitFor();

  const admin = await visit('ops-admin', TRASH);
  await button(admin, 'Erase <i>Autumn for good').press('Enter');
  await dialog(admin).getByText('“<i>Autumn” is erased with its history').waitFor();
  await expectAccessibleEverywhere(admin);
  await button(dialog(admin), 'Erase for good').press('Enter');
  await dialog(admin).waitFor({ state: 'detached' });
  await admin.getByRole('article', { name: '<i>Autumn' }).waitFor({ state: 'detached' });
  await expect(server.request('POST', `${template.path}/restore`)).rejects.toThrow('not_found');
  await publisher.getByText('This template has been erased for good.').waitFor();
  expect(await publisher.getByText('Reconnecting').count()).toBe(0);

  await admin.goto('/admin/audit');
  await admin
    .getByRole('row', { name: /ops-admin Erased for good .*erased.* <i>Autumn/ })
    .waitFor();
});

test('the dialog names the claims and variants at stake', async ({ server, visit, template }) => {
  const edition = new TestEdition(template);
  await template.publish(1);
  await edition.put({ stock: 5 });
  expect(await edition.rush('user', 2)).toBe(2);
  await TestTemplate.create(server, { name: 'Jade', parent: template.id });
  await trash(template);

  const page = await visit('ops-admin', TRASH);
  await button(page, /^Erase .* for good$/).click();
  await dialog(page).getByText('erased too, with 2 claims by users').waitFor();
  await dialog(page).getByText('leaves 1 variant with no parent').waitFor();
});

test('a publisher is not offered it', async ({ server, visit }) => {
  await trashed(server, 'Summer');
  const card = (await visit('ops-a', TRASH)).getByRole('article', { name: 'Summer' });
  await card.waitFor();
  expect(await card.getByRole('button').allInnerTexts()).toEqual(['Restore']);
});

test.for([
  ['restore', '已被他人从回收站恢复'],
  ['purge', '此前已被彻底删除'],
] as const)(
  "a colleague's %s at the last moment is told, in Chinese",
  async ([action, message], { server, visit }) => {
    const template = await trashed(server, action);
    const page = await visit('ops-admin', TRASH);
    await button(page, '切换到中文').click();
    await button(page, `彻底删除 ${action}`).click();
    const purge = await delayNext(page, /\/purge$/, 'request');
    await button(dialog(page), '彻底删除').click();
    await purge.caught;
    await server.request('POST', `${template.path}/${action}`);
    purge.release();
    await dialog(page).getByText(message).waitFor();
    expect(await button(dialog(page), '彻底删除').isDisabled()).toBe(true);
  },
);

test('one that was restored, renamed and trashed again is shown before it is erased', async ({
  server,
  visit,
}) => {
  const template = await trashed(server, 'Draft');
  const page = await visit('ops-admin', TRASH);
  await button(page, 'Erase Draft for good').click();
  await dialog(page).getByText('Its last revision is 1').waitFor();
  await server.request('POST', `${template.path}/restore`);
  await server.request('PATCH', `${template.path}?base=1`, { body: { name: 'Final' } });
  await trash(template);

  await button(dialog(page), 'Erase for good').click();
  await dialog(page).getByText('so nothing was done').waitFor();
  await dialog(page).getByText('“Final” is erased with its history').waitFor();
  await button(dialog(page), 'Erase for good').click();
  await dialog(page).waitFor({ state: 'detached' });
  await expect(server.request('POST', `${template.path}/restore`)).rejects.toThrow('not_found');
});

test('closing the dialog while it looks once more erases nothing', async ({ server, visit }) => {
  const template = await trashed(server, 'Kept');
  const page = await visit('ops-admin', TRASH);
  await button(page, 'Erase Kept for good').click();
  await dialog(page).getByText('Its last revision is 1').waitFor();
  const look = await delayNext(page, /\/templates\?q=Kept/, 'answer');
  await button(dialog(page), 'Erase for good').click();
  await look.caught;
  await page.keyboard.press('Escape');
  await dialog(page).waitFor({ state: 'detached' });

  // The list is loaded again once the action has ended, either way.
  const ended = page.waitForResponse(/\/templates\?(?!q=Kept).*trashed=true/);
  look.release();
  await ended;
  await server.request('POST', `${template.path}/restore`);
});

test('an erasure whose answer is lost is told as done', async ({ server, visit }) => {
  await trashed(server, 'Lost');
  const page = await visit('ops-admin', TRASH);
  await page.route(/\/purge$/, (route) => route.fetch().then(() => route.abort()));
  await button(page, 'Erase Lost for good').click();
  await button(dialog(page), 'Erase for good').click();
  await dialog(page).waitFor({ state: 'detached' });
  await page.getByRole('article', { name: 'Lost' }).waitFor({ state: 'detached' });
});
