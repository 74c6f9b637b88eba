/** Taking a file down, and living with one that is. Bytes stay refused, so each test has its own. */
import { createHash } from 'node:crypto';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectAccessibleEverywhere } from './support/accessibility';
import { test } from './support/fixtures';
import {
  button,
  choose,
  dialog,
  field,
  file,
  hasFocus,
  openTab,
  part,
  pictureWidths,
  tile,
} from './support/page';
import type { Server } from './support/server';
import { lottie, png, TestTemplate } from './support/template';

const hashOf = (content: string | Buffer) => createHash('sha256').update(content).digest('hex');

const takeDown = (server: Server, content: Buffer) =>
  server.request('DELETE', `/blobs/${hashOf(content)}`, { body: { reason: 'Not ours' } });

const uses = (page: Page) => () =>
  dialog(page)
    .getByRole('listitem')
    .allInnerTexts()
    .then((rows) => rows.map((row) => row.replace(/\s+/g, ' ')));

async function lookUp(page: Page, address: string) {
  await page.getByRole('textbox', { name: /SHA-256/ }).fill(address);
  await page.keyboard.press('Enter');
}

test('an admin sees the uses, takes a file down by keyboard, and copies its URLs', async ({
  server,
  visit,
  template,
}) => {
  const picture = png(11, 11);
  await template.upload({ 'background.png': picture });
  const copy = await TestTemplate.create(server, { name: '<b>Winter', from: template.id });
  await copy.publish(1);
  const url = `${server.url}/files/${hashOf(picture)}.png`;
  const page = await visit('ops-admin', `${template.path}/files`);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await expect.poll(() => pictureWidths(tile(page, 'background.png'))).toEqual([11]);

  await tile(page, 'background.png').press('Enter');
  await expect.poll(uses(page)).toHaveLength(2);
  await button(dialog(page), 'Take down').press('Enter');
  await dialog(page).getByText('This cannot be undone.').waitFor();
  await expect
    .poll(uses(page))
    .toEqual(['<b>Winter background.png Live', 'Lounge background.png Latest revision']);
  await expectAccessibleEverywhere(page);
  await page.getByLabel('Reason').fill('viewer');
  await page.keyboard.press('Enter');

  await dialog(page).getByText('The file has been taken down').waitFor();
  await expectAccessibleEverywhere(page);
  await button(page, 'Copy').press('Enter');
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(async () => (await copied()).split('\n')).toContain(url);
  expect((await fetch(url)).status).toBe(410);
  await page.keyboard.press('Escape');
  await tile(page, 'background.png').getByText('Taken down').waitFor();
  await expect.poll(() => hasFocus(tile(page, 'background.png'))).toBe(true);

  await page.goto('/admin/takedown');
  await openTab(page, 'Earlier takedowns');
  await page.getByRole('row', { name: /ops-admin Took a file down \w{64} viewer/ }).waitFor();
});

test('a use that came while the dialog was open is shown first, and so is a takedown', async ({
  server,
  visit,
  template,
}) => {
  const picture = png(12, 12);
  await template.upload({ 'background.png': picture });
  const page = await visit('ops-admin', '/admin/takedown');
  await lookUp(page, hashOf(picture));
  await expect.poll(uses(page)).toEqual(['Lounge background.png Latest revision']);
  await page.getByLabel('Reason').fill('A complaint');
  await template.publish(2);
  await button(dialog(page), 'Take down').click();
  await dialog(page).getByText('so nothing was done').waitFor();
  await expect.poll(uses(page)).toEqual(['Lounge background.png Live']);
  expect((await fetch(`${server.url}/files/${hashOf(picture)}.png`)).status).toBe(200);

  await takeDown(server, picture);
  await button(dialog(page), 'Take down').click();
  await dialog(page).getByText('Taken down by script').waitFor();
  await dialog(page).getByText('Not ours').waitFor();
  expect(await page.getByLabel(/to purge from your CDN/).inputValue()).toContain(hashOf(picture));
});

test('a URL from a complaint finds a file that only old revisions have, in Chinese', async ({
  visit,
  template,
}) => {
  const [picture, animation] = [png(13, 13), lottie().replace('dot.svg', 'dot.png')];
  await template.upload({ 'gift.json': animation, 'images/dot.png': picture });
  await template.upload({ 'images/dot.png': png(14, 14) });
  const page = await visit('ops-admin', '/admin/takedown');
  await page.emulateMedia({ colorScheme: 'dark' });
  await button(page, '切换到中文').click();
  await page.getByRole('heading', { name: '文件下架' }).waitFor();
  const refusals = {
    'https://cdn.example.com/logo.png': '请粘贴包含 /files/ 或 /pictures/ 的 URL',
    [hashOf('unknown')]: '没有此哈希值对应的文件',
    [`/themes/${template.id}/files/${hashOf(animation)}/images/dot.png`]: '指向另一个文件的链接',
  };
  for (const [address, refusal] of Object.entries(refusals)) {
    await lookUp(page, address);
    await page.getByRole('alert').getByText(refusal).waitFor();
  }

  await lookUp(page, `https://cdn.example.com/files/${hashOf(picture)}.png?w=640`);
  await expect.poll(uses(page)).toEqual(['Lounge images/dot.png 仅历史版本']);
  await expectAccessibleEverywhere(page);
  await page.getByLabel('原因').fill('侵权');
  await button(dialog(page), '下架').click();
  await dialog(page).getByText('文件已下架').waitFor();
});

test('a file that is down shows as such, although the browser has cached it', async ({
  server,
  visit,
  template,
}) => {
  const picture = png(15, 15);
  await template.upload({ 'background.png': picture, 'icons/send.png': picture });
  await template.patch({ bubbles: { outgoing: { image: 'asset:background.png' } } });
  const page = await visit('ops-b', `${template.path}?field=/background/image`);
  await expect.poll(() => pictureWidths(page.locator('main'))).toEqual([15, 15]);
  await takeDown(server, picture);
  await page.reload();

  await part(page, '/background/image').getByText('Taken down').waitFor();
  for (const path of ['/icons/send', '/bubbles/outgoing/image'])
    await part(page, path).getByTitle('Taken down').waitFor();
  await field(page, '/background/image').getByText('Taken down. Choose another file.').waitFor();
  expect(await page.locator('main :is(img, [style*="url("])').count()).toBe(0);
  await expectAccessibleEverywhere(page);
  await field(page, '/background/image').getByRole('button').first().click();
  await tile(page, 'icons/send.png').getByText('Taken down').waitFor();
});

test('an editor replaces or deletes it, and is told why it cannot come back', async ({
  server,
  visit,
  template,
}) => {
  const picture = png(16, 16);
  await template.upload({ 'background.png': picture, 'spare.png': picture });
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'spare.png').click();
  await expect.poll(uses(page)).toHaveLength(2);
  expect(await button(page, 'Take down').count()).toBe(0);
  await page.keyboard.press('Escape');

  await takeDown(server, picture);
  await tile(page, 'spare.png').click();
  await dialog(page).getByText('Not ours').waitFor();
  await tile(page, 'background.png').getByText('Taken down').waitFor();
  await expectAccessibleEverywhere(page);
  await button(dialog(page), 'Delete').click();
  await tile(page, 'spare.png').waitFor({ state: 'detached' });

  await choose(page, 'Choose files', file('renamed.png', picture));
  await page.getByText('renamed.png: An admin has taken this content down').waitFor();
  await tile(page, 'background.png').click();
  await dialog(page).getByText('Not ours').waitFor();
  await choose(page, 'Replace', file('new.png', png(17, 17)));
  await expect.poll(() => pictureWidths(tile(page, 'background.png'))).toEqual([17]);
});
