/** What an upload replaces, and what it leaves alone. */
import { expect } from 'vitest';
import { test } from './support/fixtures';
import {
  button,
  choose,
  delayNext,
  dialog,
  drop,
  file,
  landed,
  pictureWidths,
  tile,
  UPLOADS,
} from './support/page';
import { svg, zip, TestTemplate } from './support/template';

const themeWith = async (template: TestTemplate, colors: object) => {
  const { config } = await template.head();
  return JSON.stringify({ ...config, colors: { ...(config.colors as object), ...colors } });
};

test("after a colleague's save, one's own file can be replaced and put back", async ({
  visit,
  template,
}) => {
  await template.upload({ 'logo.svg': svg(8) });
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'logo.svg').waitFor();
  await template.patch({ colors: { accent: '#FF0000' } });

  const uploads = [
    [16, file('logo.svg', svg(16))],
    [8, file('logo.svg', svg(8))],
    [24, file('logo.zip', await zip({ 'logo.svg': svg(24) }))],
  ] as const;
  for (const [index, [width, upload]] of uploads.entries()) {
    await choose(page, 'Choose files', upload);
    await landed(page, 4 + index);
    expect(await template.fileText('logo.svg')).toBe(svg(width));
  }
  await choose(page, 'Choose files', file('logo.svg', svg(24)));
  await page.getByText('This upload changed nothing.').waitFor();
});

test('a theme.json, sent again and again, takes back nothing that only arrived live', async ({
  visit,
  template,
}) => {
  const [first, second] = [
    await themeWith(template, { link: '#111111' }),
    await themeWith(template, { link: '#222222' }),
  ];
  const page = await visit('ops-b', `${template.path}/files`);
  await button(page, 'Choose files').waitFor();
  await template.patch({ colors: { accent: '#FF0000' } });

  await choose(page, 'Choose files', [file('theme.json', first), file('new.svg', svg(8))]);
  await landed(page, 3);
  await choose(page, 'Choose files', file('theme.zip', await zip({ 'spring/theme.json': second })));
  await landed(page, 4);
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#FF0000', link: '#222222' });
});

test("a colleague's newer file is shown beside one's own before either is lost", async ({
  visit,
  template,
}) => {
  await template.upload({ 'icons/logo.svg': svg(8) });
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'icons/logo.svg').waitFor();
  await template.upload({ 'icons/logo.svg': svg(16) });

  await choose(
    page,
    'Choose files',
    file('all.zip', await zip({ 'all/icons/logo.svg': svg(24), 'all/notes.txt': 'New' })),
  );
  await button(page, 'Compare').click();
  await expect.poll(() => pictureWidths(dialog(page))).toEqual([8, 16, 24]);
  await button(page, 'Keep theirs').click();
  await tile(page, 'notes.txt').waitFor();
  expect(await template.fileText('icons/logo.svg')).toBe(svg(16));

  await drop(page, { 'again/icons/logo.svg': svg(32) });
  await expect.poll(() => button(page, 'Compare').count()).toBe(2);
  await button(page, 'Compare').first().click();
  await button(page, 'Use mine').click();
  await expect.poll(() => template.fileText('icons/logo.svg')).toBe(svg(32));
});

test.for([
  ['a theme.json', { 't/theme.json': '{"icons": {"send": "asset:icons/send.svg"}, "colors": {}}' }],
  ['its name', {}],
] as const)(
  "a colleague's field is kept from a file that takes it by %s",
  async ([, more], { server, visit }) => {
    const template = await TestTemplate.create(server, { name: 'Plain', config: { icons: {} } });
    await template.upload({ 'chosen.svg': svg(8) });
    const page = await visit('ops-b', `${template.path}/files`);
    await tile(page, 'chosen.svg').waitFor();
    await template.patch({ icons: { send: 'asset:chosen.svg' } });
    // With an upload of one's own after theirs, no revision is exactly what was seen.
    await drop(page, { 'notes.txt': 'Mine' });
    await landed(page, 4);

    await drop(page, { 't/icons/send.svg': svg(9), 't/icons/like.svg': svg(10), ...more });
    await button(page, 'Compare').click();
    await button(page, 'Keep theirs').click();
    await tile(page, 'icons/like.svg').waitFor();
    expect(await template.valueAt('/icons/send')).toBe('asset:chosen.svg');
  },
);

test("a colleague's token is kept from a tokens file", async ({ visit, template }) => {
  const brand = (ink: string) => ({
    'brand.tokens.json': JSON.stringify({ ink: { $type: 'color', $value: ink } }),
  });
  await template.upload(brand('#111111'));
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'brand.tokens.json').waitFor();
  await template.patch({ tokens: { ink: '#222222' } });
  // With an upload of one's own after theirs, no revision is exactly what was seen.
  await drop(page, { 'notes.txt': 'Mine' });
  await landed(page, 4);

  await drop(page, brand('#333333'));
  await button(page, 'Compare')
    .or(page.getByRole('link', { name: 'Revision 5' }))
    .waitFor();
  expect(await template.valueAt('/tokens/ink')).toBe('#222222');
  await button(page, 'Compare').click();
  await button(page, 'Use mine').click();
  await landed(page, 5);
  expect(await template.valueAt('/tokens/ink')).toBe('#333333');
});

test('a file is replaced where it is', async ({ visit, template }) => {
  await template.upload({ 'old/background.svg': svg(8), 'logo.svg': svg(9) });
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'old/background.svg').click();
  await choose(page, 'Replace', file('final (2).svg', svg(16)));
  await landed(page, 3);
  expect(await template.fileText('old/background.svg')).toBe(svg(16));
});

test('Replace changes no field, even one that the file is named after', async ({
  visit,
  template,
}) => {
  await template.upload({ 'icons/send.svg': svg(8), 'chosen.svg': svg(9) });
  await template.patch({ icons: { send: 'asset:chosen.svg' } });
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'icons/send.svg').click();
  await template.patch({ colors: { accent: '#FF0000' } });
  await template.upload({ 'theme.json': await template.text(), 'icons/send.svg': svg(16) });
  const config = await template.text();

  await choose(page, 'Replace', file('mine.svg', svg(24)));
  await button(page, 'Compare').click();
  await button(page, 'Use mine').click();
  await landed(page, 6);
  expect(await template.fileText('icons/send.svg')).toBe(svg(24));
  expect(await template.text()).toBe(config);
  await page.getByText('1 file · Revision 6 · no field changed').waitFor();
});

test('a conflict over a file in a folder is shown, and can be overruled', async ({
  visit,
  template,
}) => {
  await template.upload({ 'icons/send.svg': svg(8) });
  const page = await visit('ops-b', `${template.path}/files`);
  await tile(page, 'icons/send.svg').click();
  await template.upload({ 'icons/send.svg': svg(16) });
  await choose(page, 'Replace', file('mine.svg', svg(24)));

  await button(page, 'Compare').click();
  await dialog(page).getByText('Files › icons/send.svg').waitFor();
  await expect.poll(() => pictureWidths(dialog(page))).toEqual([8, 16, 24]);
  await button(page, 'Use mine').click();
  await expect.poll(() => template.fileText('icons/send.svg')).toBe(svg(24));
});

test('Cancel while the bytes are leaving makes no job', async ({ server, visit, template }) => {
  const page = await visit('ops-b', `${template.path}/files`);
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  await network.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: 50_000,
  });
  await choose(page, 'Choose files', file('video.bin', Buffer.alloc(10_000_000)));
  const progress = page.getByRole('progressbar', { name: 'Sending' });
  await expect
    .poll(async () => Number(await progress.getAttribute('aria-valuenow')))
    .toBeGreaterThan(0);
  await button(page, 'Cancel').click();
  await expect.poll(() => page.getByRole('article').count()).toBe(0);
  expect(await server.json('GET', `${template.path}/uploads`)).toMatchObject({ items: [] });
});

test('Cancel after the bytes have left says so if the upload has landed', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-b', `${template.path}/files`);
  const answer = await delayNext(page, UPLOADS, 'answer');
  await choose(page, 'Choose files', file('logo.svg', svg(8)));
  await tile(page, 'logo.svg').waitFor();
  await button(page.getByRole('article').filter({ hasText: 'Sending' }), 'Cancel').click();
  answer.release();
  await page.getByText('could not be cancelled in time').waitFor();
});

test('Cancel after the bytes have left ends a job that has not landed', async ({
  server,
  visit,
  template,
  onTestFinished,
}) => {
  await server.restart({ THEMEKEEP_UPLOAD_FILES_PER_SECOND: '1' });
  onTestFinished(() => server.restart());
  const page = await visit('ops-b', `${template.path}/files`);
  const answer = await delayNext(page, UPLOADS, 'answer');
  await choose(
    page,
    'Choose files',
    Array.from({ length: 200 }, (_, index) => file(`${index}.txt`, `${index}`)),
  );
  await answer.caught;
  await button(page.getByRole('article').filter({ hasText: 'Sending' }), 'Cancel').click();
  answer.release();
  await page.getByText('Cancelled', { exact: true }).waitFor();
  expect((await template.head()).revision).toBe(1);
});

test("a token's upload does not pass for one's own because it has the same name", async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-b', `${template.path}/files`);
  await button(page, 'Choose files').waitFor();
  const headers = {
    Authorization: `Bearer ${server.command('token', 'create', 'ops-b', '--role', 'editor')}`,
  };
  await template.upload({ 'logo.svg': svg(16) }, headers);
  await choose(page, 'Choose files', file('logo.svg', svg(8)));
  await button(page, 'Compare').waitFor();
  expect(await template.fileText('logo.svg')).toBe(svg(16));
});
