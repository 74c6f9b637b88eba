import { expect } from 'vitest';
import { test } from './support/fixtures';
import {
  button,
  choose,
  delayNext,
  dialog,
  drop,
  file,
  openTab,
  pictureWidths,
  tile,
  UPLOADS,
} from './support/page';
import { lottie, svg, zip } from './support/template';

test('a folder goes up as one revision, while the operator is elsewhere', async ({
  server,
  visit,
  template,
}) => {
  const folder = server.writeFolder({
    'background.svg': svg(8),
    'icons/发送 "2".svg': svg(9),
    'LICENCE.txt': 'Free',
    'Thumbs.db': '',
  });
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

test('a dropped file goes into any folder', async ({ visit, template }) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await page.getByRole('combobox', { name: 'Into the folder' }).fill('art/spring');
  await drop(page, { 'like.svg': svg(8) });
  await tile(page, 'art/spring/like.svg').waitFor();
});

test('a folder and a ZIP bind their files when something else is dropped with them', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await button(page, 'Choose files').waitFor();
  await drop(page, {
    'spring/icons/send.svg': svg(8),
    'wall.zip': await zip({ 'wall/background.svg': svg(9) }),
    'notes.txt': 'For spring',
    'loose.svg': svg(10),
  });
  await expect.poll(() => template.valueAt('/icons/send')).toBe('asset:icons/send.svg');
  await expect.poll(() => template.valueAt('/background/image')).toBe('asset:background.svg');
  await tile(page, 'loose.svg').waitFor();
  expect(await template.fileText('notes.txt')).toBe('For spring');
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

test('sending is offered again after a failure, but not after a refusal', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await choose(page, 'Choose files', file('theme.json', '{"colors": {"accent": 1}}'));
  await page.getByText('The config is not valid').waitFor();
  await choose(page, 'Choose files', [file('twice.txt', 'a'), file('twice.txt', 'b')]);
  await button(page, 'Dismiss').waitFor();
  expect(await button(page, 'Try again').count()).toBe(0);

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
  await expect.poll(() => pictureWidths(dialog(page))).toEqual([16, 8]);
  await button(page, 'Use mine').click();
  await page.getByText('1 file · Revision 3').waitFor();
});

test('a job that holds the template shows its progress, outlasts a reload, and can be cancelled', async ({
  server,
  visit,
  template,
  onTestFinished,
}) => {
  await server.restart({ THEMEKEEP_UPLOAD_FILES_PER_SECOND: '2' });
  onTestFinished(() => server.restart());
  const page = await visit('ops-b', `${template.path}/files`);
  const files = Array.from({ length: 400 }, (_, index) => file(`${index}.txt`, `${index}`));
  await page.getByLabel('Hold the template while it runs').check();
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

  await page.getByLabel('Search files').fill('notes/5');
  await tile(page, name(5000)).waitFor();
  expect(await grid.evaluate((element) => element.scrollTop)).toBe(0);
});

test("a tile shows its file's name, however deep its folder is", async ({ visit, template }) => {
  const path = 'campaigns/spring-festival/final-artwork/send-2.svg';
  await template.upload({ [path]: svg(8) });
  const page = await visit('ops-b', `${template.path}/files`);
  const name = tile(page, path).getByText('send-2.svg');
  expect(await name.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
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

test("a Lottie's image says what uses it, and cannot be deleted", async ({ visit, template }) => {
  await template.upload({ 'animations/gift.json': lottie(), 'animations/images/dot.svg': svg(8) });
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'animations/images/dot.svg').click();
  await dialog(page).getByText('animations/gift.json').waitFor();
  expect(await button(page, 'Delete').isDisabled()).toBe(true);
});
