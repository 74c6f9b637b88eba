/** What the UI fetches to show a picture. */
import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { dialog, field, openTab, part, pictureWidths, tile } from './support/page';
import { lottie, photo, png, svg, TestTemplate } from './support/template';

const FILES = /\/templates\/[^/]+\/assets\/./;

const wallpapers = (page: Page) => page.locator('[data-fit][style*="url("]');

const styleOf = (element: Locator, property: string) =>
  element.evaluate((each, name) => getComputedStyle(each).getPropertyValue(name), property);

/** The templates' files that the page has loaded, and the bytes that each took from the network. */
const loadedFiles = async (page: Page) => {
  const entries = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).map(
      ({ name, transferSize, decodedBodySize }) => ({ name, transferSize, decodedBodySize }),
    ),
  );
  return entries
    .filter(({ name, decodedBodySize }) => FILES.test(name) && decodedBodySize > 0)
    .map(({ name, transferSize }) => ({
      file: name.replace(/.*\/assets\/(.*)\?revision=\d+/, '$1'),
      bytes: transferSize,
    }));
};

const namesOf = async (page: Page) => (await loadedFiles(page)).map(({ file }) => file).sort();

test('a gallery of 18 heavy themes takes under 2 MB, and nothing the second time', async ({
  server,
  visit,
}) => {
  for (const grain of [24, 255]) {
    const theme = await TestTemplate.create(server, { name: 'Heavy', starter: 'light' });
    await theme.upload({
      'background.png': photo(900, 1200, grain),
      'icons/send.png': photo(300, 300, 255),
      'animations/enter.json': lottie() + ' '.repeat(500_000),
      'animations/images/dot.svg': svg(8),
    });
    for (let copy = 0; copy < 8; copy++)
      await TestTemplate.create(server, { name: 'Heavy', from: theme.id });
  }
  const page = await visit('guest', '/?q=Heavy', 2);
  const expected = [256, 640].flatMap((width) =>
    Array<string>(9).fill(`background.png&w=${width}`),
  );
  const transferred = async () => {
    await expect.poll(() => namesOf(page), { timeout: 90_000 }).toEqual(expected);
    return (await loadedFiles(page)).reduce((sum, { bytes }) => sum + bytes, 0);
  };
  expect(await transferred()).toBeGreaterThan(0);
  const withTheUiItself = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).reduce(
      (sum, { transferSize }) => sum + transferSize,
      0,
    ),
  );
  expect(withTheUiItself).toBeLessThan(2_000_000);
  await page.goto('/?q=Heav');
  expect(await transferred()).toBe(0);
});

test('each place takes a width that fits it, and a download is the original', async ({
  visit,
  template,
}) => {
  const original = png(3000, 30);
  await template.upload({ 'background.png': original, 'icons/send.png': png(700, 7) });
  await template.patch({ bubbles: { outgoing: { image: 'asset:icons/send.png' } } });
  const page = await visit('guest', `${template.path}?field=/background/image`, 2);
  await expect
    .poll(() => namesOf(page))
    .toEqual([
      'background.png&w=1280',
      'background.png&w=256',
      'icons/send.png&w=256',
      'icons/send.png&w=640',
    ]);

  await page.goto(`${template.path}/history?revision=2`);
  await expect
    .poll(async () => [...new Set(await pictureWidths(page.locator('main')))])
    .toEqual([256]);

  await openTab(page, 'Files');
  await expect.poll(() => pictureWidths(tile(page, 'background.png'))).toEqual([256]);
  await tile(page, 'background.png').click();
  await expect.poll(() => pictureWidths(dialog(page))).toEqual([1280]);
  const download = page.waitForEvent('download');
  await dialog(page).getByRole('link', { name: 'Download' }).click();
  expect(readFileSync(await (await download).path())).toEqual(original);
});

test('a tile repeats at the size of its original, and a drawing at its own', async ({
  visit,
  template,
}) => {
  await template.upload({ 'background.png': png(3000, 30), 'dots.svg': svg(8) });
  await template.patch({ background: { fit: 'tile' } });
  const page = await visit('guest', template.path);
  expect(await styleOf(wallpapers(page), 'background-size')).toBe('3000px 30px');
  expect(await styleOf(wallpapers(page), 'background-image')).toContain('&w=2560');

  await template.patch({ background: { image: 'asset:dots.svg' } });
  await expect.poll(() => styleOf(wallpapers(page), 'background-image')).toContain('dots.svg');
  expect(await styleOf(wallpapers(page), 'background-size')).toBe('auto');
});

test("a Lottie's image comes as a rendition, and a video is not fetched", async ({
  visit,
  template,
}) => {
  await template.upload({
    'animations/gift.json': lottie().replace('dot.svg', 'dot.png'),
    'animations/images/dot.png': png(700, 7),
    'clip.mp4': Buffer.from('\0\0\0\x18ftypmp42\0\0\0\0mp42isom'),
  });
  await template.patch({ animations: { like: 'asset:clip.mp4' } });
  const page = await visit('guest', template.path);
  await part(page, '/animations/like').locator('svg').waitFor();
  await expect
    .poll(async () => [...new Set(await namesOf(page))])
    .toEqual(['animations/gift.json', 'animations/images/dot.png&w=256']);
});

test('a picture appears once a busy node has made it', async ({ visit, template }) => {
  await template.upload({ 'background.png': png(700, 7) });
  const page = await visit('guest', '/docs');
  const refused = new Set<string>();
  await page.route(FILES, (route, request) => {
    if (refused.has(request.url())) return route.continue();
    refused.add(request.url());
    return route.fulfill({ status: 503 });
  });
  await page.goto(`${template.path}?field=/background/image`);
  await expect.poll(() => namesOf(page)).toEqual(['background.png&w=1280', 'background.png&w=256']);
  await expect.poll(() => pictureWidths(field(page, '/background/image'))).toEqual([256]);
  expect(refused.size).toBe(2);
});

test("a busy node never leaves one file's picture in the place of another", async ({
  visit,
  template,
}) => {
  await template.upload({ 'background.png': png(70, 7), 'other.png': png(80, 8) });
  const [design, files] = [
    await visit('guest', template.path),
    await visit('ops-a', `${template.path}/files`),
  ];
  const wallpaper = () => styleOf(wallpapers(design), 'background-image');
  await expect.poll(wallpaper).toContain('background.png');
  await expect.poll(() => pictureWidths(tile(files, 'background.png'))).toEqual([70]);
  for (const page of [design, files]) await page.route(FILES, () => {});

  await template.patch({ background: { image: 'asset:other.png' } });
  await expect.poll(() => wallpapers(design).count()).toBe(0);
  await template.patch({ background: { image: 'asset:background.png' } });
  await template.upload({ 'background.png': png(90, 9) });
  await expect.poll(() => pictureWidths(tile(files, 'background.png'))).toEqual([]);
});
