import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { button, delayNext, dialog, openTab, tile } from './support/page';
import { svg } from './support/template';

const UPLOADS = /\/uploads\?base=/;

async function choose(page: Page, label: string, files: Parameters<Page['setInputFiles']>[1]) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, label).click();
  await (await chooser).setFiles(files);
}

const file = (name: string, content: string) => ({
  name,
  mimeType: '',
  buffer: Buffer.from(content),
});

test('a folder goes up as one revision, while the operator is elsewhere', async ({
  server,
  visit,
  template,
}) => {
  const folder = mkdtempSync(join(server.folder, 'theme-'));
  const files = {
    'background.svg': svg(8),
    'icons/发送 "2".svg': svg(9),
    'LICENCE.txt': 'Free',
    'Thumbs.db': '',
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const page = await visit('ops-b', `${template.path}/files`);
  const upload = await delayNext(page, UPLOADS, 'request');
  await choose(page, 'Choose a folder', folder);
  await page.getByRole('progressbar', { name: 'Sending' }).waitFor({ state: 'attached' });
  await openTab(page, 'All templates');
  upload.release();

  await expect
    .poll(() => template.valueAt('/icons'))
    .toEqual({ '发送 "2"': 'asset:icons/发送 "2".svg' });
  await page.goBack();
  await page.getByText('3 files · Revision 2').waitFor();
  await page.getByText('1 file skipped').waitFor();
  await tile(page, 'LICENCE.txt').click();
  await button(dialog(page), 'Delete').click();
  await page.getByText(/^2 files/).waitFor();
});

test('a dropped file goes into the chosen folder', async ({ visit, template }) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await page.getByLabel('Put loose files in').selectOption('icons/');
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'like.svg'));
    return transfer;
  }, svg(8));
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await tile(page, 'icons/like.svg').waitFor();
});

test('a batch with bad files names each, and changes nothing', async ({ visit, template }) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await choose(page, 'Choose files', [
    file('a.png', 'no'),
    file('b.svg', svg(8)),
    file('c.gif', 'no'),
  ]);
  await expect
    .poll(() => page.getByRole('listitem').locator('b').allInnerTexts())
    .toEqual(['a.png', 'c.gif']);
  expect((await template.head()).revision).toBe(1);
});

test('sending can be cancelled, or tried again after a failure', async ({ visit, template }) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await page.route(UPLOADS, () => {}, { times: 1 });
  const sent = page.waitForRequest(UPLOADS);
  await choose(page, 'Choose files', file('cancelled.svg', svg(8)));
  await sent;
  await button(page, 'Cancel').click();

  await page.route(UPLOADS, (route) => route.abort(), { times: 1 });
  await choose(page, 'Choose files', file('retried.svg', svg(8)));
  await button(page, 'Try again').click();
  await tile(page, 'retried.svg').waitFor();
  expect((await template.head()).revision).toBe(2);
});

test("an upload that clashes with a colleague's wins only when told to", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-b', `${template.path}/files`);
  const upload = await delayNext(page, UPLOADS, 'request');
  await choose(page, 'Choose files', file('logo.svg', svg(8)));
  await upload.caught;
  await template.upload({ 'logo.svg': svg(16) });
  upload.release();

  await button(page, 'Compare').click();
  await dialog(page).getByText('script · Revision 2').waitFor();
  await button(page, 'Use mine').click();
  await page.getByText('1 file · Revision 3').waitFor();
});

test("a theme.json does not take back a colleague's save that only arrived live", async ({
  visit,
  template,
}) => {
  const { config } = await template.head();
  const page = await visit('ops-b', `${template.path}/files`);
  await button(page, 'Choose files').waitFor();
  await template.patch({ colors: { accent: '#FF0000' } });
  await template.upload({ 'logo.svg': svg(16) });
  await tile(page, 'logo.svg').waitFor();

  await choose(page, 'Choose files', [
    file('theme.json', JSON.stringify(config)),
    file('new.svg', svg(8)),
  ]);
  await tile(page, 'new.svg').waitFor();
  expect(await template.valueAt('/colors/accent')).toBe('#FF0000');
});

test("replacing one's own upload is no conflict", async ({ visit, template }) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await choose(page, 'Choose files', file('logo.svg', svg(8)));
  await page.getByText('1 file · Revision 2').waitFor();
  await choose(page, 'Choose files', file('logo.svg', svg(16)));
  await page.getByText('1 file · Revision 3').waitFor();
});

test('a running job shows its progress, outlasts a reload, and can be cancelled', async ({
  server,
  visit,
  template,
  onTestFinished,
}) => {
  await server.restart({ THEMEKEEP_UPLOAD_FILES_PER_SECOND: '2' });
  onTestFinished(() => server.restart());
  const page = await visit('ops-b', `${template.path}/files`);
  const files = Array.from({ length: 400 }, (_, index) => file(`${index}.txt`, `${index}`));
  await choose(page, 'Choose files', files);
  await page.getByText('You can leave').waitFor();
  await page.reload();
  await page.getByText(/^[1-9]\d* of 400 files/).waitFor();

  await button(page, 'Cancel').click();
  await page.getByText('Cancelled').waitFor();
  expect((await template.head()).revision).toBe(1);
});

test('the grid draws only the files in view, out of 10,000', async ({ visit, template }) => {
  const name = (index: number) => `notes/${String(index).padStart(4, '0')}.txt`;
  await template.upload(
    Object.fromEntries(Array.from({ length: 10_000 }, (_, index) => [name(index), 'x'])),
  );
  const page = await visit('ops-b', `${template.path}/files`);
  const grid = page.getByRole('group', { name: 'Files' });
  await tile(page, name(0)).waitFor();
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await tile(page, name(9999)).waitFor();
  expect(await grid.getByRole('button').count()).toBeLessThan(80);

  await page.getByLabel('Search files').fill('5432');
  await tile(page, name(5432)).waitFor();
});

test('a template that was downloaded comes back from its ZIP', async ({
  server,
  visit,
  template,
}) => {
  await template.upload({ 'icons/send.svg': svg(8) });
  const zip = await (await server.request('GET', `${template.path}/export`)).arrayBuffer();
  const page = await visit('ops-b', '/');
  await button(page, 'New template').click();
  await dialog(page).getByLabel('Name').fill('From a ZIP');
  await page.getByText('ZIP', { exact: true }).click();
  await dialog(page)
    .locator('input[type=file]')
    .setInputFiles({ name: 'lounge.zip', mimeType: 'application/zip', buffer: Buffer.from(zip) });
  await button(page, 'Create').click();
  await tile(page, 'icons/send.svg').waitFor();
});
