/** When the UI asks for a picture. The page's clock is the test's. */
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { pictureWidths, tile } from './support/page';
import { png, svg } from './support/template';

const FILES = /\/assets\/(.*)\?revision=/;

test('a picture whose download failed is asked for again', async ({ visit, template }) => {
  await template.upload({ 'logo.png': png(70, 7) });
  const page = await visit('guest', '/docs');
  await page.clock.install();
  await page.route(FILES, (route, request) =>
    request.method() === 'GET' ? route.abort() : route.continue(),
  );
  await page.goto(`${template.path}/files`);
  await tile(page, 'logo.png').locator('svg').waitFor();

  await page.unrouteAll({ behavior: 'wait' });
  const widthsLater = async () => {
    await page.clock.fastForward('00:30');
    return pictureWidths(tile(page, 'logo.png'));
  };
  await expect.poll(widthsLater).toEqual([70]);
});

test('the grid asks for no picture that only scrolls past', async ({ visit, template }) => {
  const name = (index: number) => `art/${String(index).padStart(3, '0')}.svg`;
  await template.upload(
    Object.fromEntries(Array.from({ length: 300 }, (_, index) => [name(index), svg(8)])),
  );
  const page = await visit('guest', '/docs');
  await page.clock.install();
  const asked = new Set<string | undefined>();
  page.on('request', (request) => asked.add(FILES.exec(request.url())?.[1]));
  await page.goto(`${template.path}/files`);
  await expect.poll(() => pictureWidths(tile(page, name(0)))).toEqual([8]);

  // Scrolling ends by a timer, so it lasts for as long as the clock stands.
  await page.clock.pauseAt(Date.now() + 600_000);
  const grid = page.getByRole('group', { name: 'Files' });
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await tile(page, name(150)).waitFor();
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await tile(page, name(299)).waitFor();
  await page.clock.resume();

  await expect.poll(() => pictureWidths(tile(page, name(299)))).toEqual([8]);
  expect([0, 150, 299].map((index) => asked.has(name(index)))).toEqual([true, false, true]);
});
