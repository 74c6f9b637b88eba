/** The server lays a batch out, and the page says what came of it. */
import { BlobReader, TextWriter, ZipReader } from '@zip.js/zip.js';
import { expect } from 'vitest';
import { expectAccessible } from './support/accessibility';
import { test } from './support/fixtures';
import {
  button,
  choose,
  dialog,
  dragFolder,
  drop,
  hasFocus,
  field,
  landed,
  tile,
} from './support/page';
import { svg, type TestTemplate } from './support/template';

async function exported(template: TestTemplate) {
  const response = await template.server.request('GET', `${template.path}/export`);
  const files: Record<string, string> = {};
  for (const entry of await new ZipReader(new BlobReader(await response.blob())).getEntries())
    if (!entry.directory) files[entry.filename] = await entry.getData(new TextWriter());
  return files;
}

test('a job says what it bound, warns of and skipped, in both languages', async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await choose(
    page,
    'Choose a folder',
    server.writeFolder({
      'final/spring/icons/send@2x.svg': svg(8),
      'final/spring/background.psd': '8BPS',
      'final/spring/quote.txt': 'Private',
      'final/spring/.themekeepignore': 'quote.txt',
      'final/README.md': 'For spring',
    }),
  );
  await page.getByText('icons/send@2x.svg: Icons › send').waitFor();
  await page.getByText('background.psd: It is kept, but browsers cannot show it').waitFor();
  await page.getByText('2 files skipped').click();
  await page.getByText('quote.txt: It is named in .themekeepignore.').waitFor();
  await expectAccessible(page);

  await button(page, '切换到中文').click();
  await page.getByText('background.psd: 已保存，但浏览器无法显示').waitFor();
  await page.getByRole('link', { name: '图标 › send' }).click();
  await expect
    .poll(() => hasFocus(field(page, '/icons/send').getByRole('button').first()))
    .toBe(true);
});

test("an exported folder, dropped back after a colleague's edits, reverts none", async ({
  server,
  visit,
  template,
}) => {
  await template.upload({ 'icons/send.svg': svg(8), 'icons/like.svg': svg(9) });
  const files = await exported(template);
  await template.patch({ colors: { accent: '#FF0000' } });
  await template.upload({ 'icons/like.svg': svg(16) });

  const page = await visit('ops-b', `${template.path}/files`);
  await dragFolder(page, server.writeFolder({ ...files, 'icons/send.svg': svg(24) }));
  await landed(page, 5);
  expect(await template.fileText('icons/send.svg')).toBe(svg(24));

  // Now no revision is exactly what the operator has seen.
  await template.patch({ colors: { link: '#00FF00' } });
  await drop(page, { 'notes.txt': 'Mine' });
  await landed(page, 7);
  await drop(page, { ...files, 'new.svg': svg(32) });
  await tile(page, 'new.svg').waitFor();
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#FF0000', link: '#00FF00' });
  expect(await template.fileText('icons/like.svg')).toBe(svg(16));
});

test("an exported folder, dropped again and again, conflicts with colleagues' work only", async ({
  visit,
  template,
}) => {
  await template.upload({ 'icons/send.svg': svg(8), 'icons/like.svg': svg(9) });
  const files = await exported(template);
  files['theme.json'] = files['theme.json']!.replace('#2B5FE3', '#111111');
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'icons/send.svg').waitFor();
  await drop(page, { ...files, 'icons/send.svg': svg(16) });
  await landed(page, 3);
  await drop(page, { ...files, 'icons/send.svg': svg(16) });
  await page.getByText('This upload changed nothing.').waitFor();

  await template.patch({ colors: { link: '#00FF00' } });
  files['theme.json'] = files['theme.json'].replace('#111111', '#222222');
  await drop(page, { ...files, 'icons/send.svg': svg(24) });
  await landed(page, 5);
  expect(await template.fileText('icons/send.svg')).toBe(svg(24));
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#222222', link: '#00FF00' });

  await template.upload({ 'icons/like.svg': svg(10) });
  await drop(page, { ...files, 'icons/send.svg': svg(32), 'icons/like.svg': svg(11) });
  await button(page, 'Compare').click();
  await dialog(page).getByText('icons/like.svg').first().waitFor();
  expect(await dialog(page).innerText()).not.toContain('ops-b');
  await button(page, 'Keep theirs').click();
  await landed(page, 7);
  expect(await template.fileText('icons/send.svg')).toBe(svg(32));
  expect(await template.fileText('icons/like.svg')).toBe(svg(10));
});

test("a conflict with one's own upload that could not be settled names the way out", async ({
  visit,
  template,
}) => {
  const files = await exported(template);
  const page = await visit('ops-b', `${template.path}/files`);
  await button(page, 'Choose files').waitFor();
  await drop(page, { ...files, 'logo.svg': svg(8) });
  await landed(page, 2);
  await page.route(/\/retry\?/, (route) => route.abort(), { times: 1 });
  await drop(page, { ...files, 'logo.svg': svg(16) });
  await page.getByText('Another upload or edit by ops-b changed the same thing.').waitFor();
  await button(page, 'Compare').click();
  await button(page, 'Use mine').click();
  await landed(page, 3);
  expect(await template.fileText('logo.svg')).toBe(svg(16));
});

test("an old export does not replace one's own upload that built on a colleague's work", async ({
  visit,
  template,
}) => {
  await template.upload({ 'notes.txt': 'a' });
  const older = await exported(template);
  await template.upload({ 'notes.txt': 'a theirs' });
  const newer = await exported(template);
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'notes.txt').waitFor();
  await drop(page, { ...newer, 'notes.txt': 'a theirs mine' });
  await landed(page, 4);
  await drop(page, { ...older, 'notes.txt': 'a mine' });
  await button(page, 'Compare').waitFor();
  expect(await template.fileText('notes.txt')).toBe('a theirs mine');
});
