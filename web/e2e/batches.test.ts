/** The server lays a batch out, and the page says what came of it. */
import { BlobReader, TextWriter, ZipReader } from '@zip.js/zip.js';
import { expect } from 'vitest';
import { expectAccessible } from './support/accessibility';
import { test } from './support/fixtures';
import { button, choose, dragFolder, drop, hasFocus, field, landed, tile } from './support/page';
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
