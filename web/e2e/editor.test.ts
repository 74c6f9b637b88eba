/** The form and the preview. */
import type { Page } from 'playwright-core';
import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { button, dialog, field, input, part, saveStatus, tile } from './support/page';
import { lottie, svg, TestTemplate, zip } from './support/template';

const FILL = '/bubbles/outgoing/background';

const fillOf = (page: Page, path: string) =>
  part(page, path).evaluate((element) => getComputedStyle(element).backgroundColor);

test('clicking the preview goes to its field, and typing there repaints it', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await part(page, FILL).click({ position: { x: 6, y: 18 } });
  await field(page, FILL).locator('input:focus').fill('#FF0000');
  expect(await fillOf(page, FILL)).toBe('rgb(255, 0, 0)');

  await page.getByText('Dark', { exact: true }).click();
  await input(page, `/dark${FILL}`).fill('#000080');
  expect(await fillOf(page, FILL)).toBe('rgb(0, 0, 128)');
  await saveStatus(page, 'Saved');
  expect([await template.valueAt(FILL), await template.valueAt(`/dark${FILL}`)]).toEqual([
    '#FF0000',
    '#000080',
  ]);
});

test('the picker, gradient, slider and file chooser work by keyboard', async ({
  visit,
  template,
}) => {
  await template.upload({ 'art/wall #1?.svg': svg(8) });
  const page = await visit('ops-a', template.path);
  await button(page, 'Background').press('Enter');
  await button(page, 'Pick a colour for Colour').press('Enter');
  await button(dialog(page), '#2B5FE3').press('Enter');
  await page.keyboard.press('Escape');
  await button(page, 'Remove colour 2').press('Enter');
  await page.getByRole('slider', { name: 'Angle' }).press('ArrowRight');
  await field(page, '/background/image').getByRole('button').press('Enter');
  await tile(page, 'art/wall #1?.svg').press('Enter');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('/background')).toEqual({
    color: '#2B5FE3',
    gradient: { colors: ['#FFFFFFD1', '#FFFFFFED'], angle: 161 },
    image: 'asset:art/wall #1?.svg',
  });
  const thumbnail = field(page, '/background/image').locator('img');
  await expect
    .poll(() => thumbnail.evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBe(8);
});

test('a replaced image shows at once, under a new URL', async ({ visit, template }) => {
  await template.upload({ 'icons/send.svg': svg(8) });
  const page = await visit('ops-a', template.path);
  const icon = part(page, '/icons/send').locator('img');
  const width = () => icon.evaluate((image: HTMLImageElement) => image.naturalWidth);
  await expect.poll(width).toBe(8);
  const firstUrl = await icon.getAttribute('src');

  await template.upload({ 'icons/send.svg': svg(16) });
  await expect.poll(width).toBe(16);
  expect(await icon.getAttribute('src')).not.toBe(firstUrl);
});

test('a Lottie animation is drawn with its images, and its expressions are not run', async ({
  visit,
  template,
}) => {
  await template.upload({ 'animations/gift.json': lottie(), 'animations/images/dot.svg': svg(8) });
  const page = await visit('ops-a', template.path);
  await part(page, '/animations/gift').locator('svg g path[fill]').waitFor();
  const image = await part(page, '/animations/gift').locator('defs image').getAttribute('href');
  expect(await (await page.request.get(image ?? '')).text()).toBe(svg(8));
  expect(await page.title()).toBe('Lounge · Themekeep');
});

test('so is a packed one, and one that names its image as a URL', async ({ visit, template }) => {
  await template.upload({
    'a.tgs': gzipSync(lottie()),
    'b.lottie': await zip({ 'animations/b.json': lottie(), 'images/dot.svg': svg(9) }),
    'c.json': lottie().replace('dot.svg', 'my%20dot.svg'),
    'images/dot.svg': svg(8),
    'images/my dot.svg': svg(10),
  });
  const page = await visit('ops-a', `${template.path}/files`);
  const widthOfImage = (path: string) =>
    page.locator(`[data-lottie="${path}"] defs image`).evaluate(async (element) => {
      const image = Object.assign(new Image(), { src: element.getAttribute('href') });
      return image.decode().then(() => image.naturalWidth);
    });
  expect(await Promise.all(['a.tgs', 'b.lottie', 'c.json'].map(widthOfImage))).toEqual([8, 9, 10]);
});

test('a stored schema gets a form of its own', async ({ server, visit }) => {
  const properties = {
    beta: { title: 'Beta badge', type: 'boolean' },
    layout: { type: 'object', properties: { columns: { type: 'integer', maximum: 4 } } },
  };
  await server.request('PUT', '/schemas/lobby', { body: { type: 'object', properties } });
  const template = await TestTemplate.create(server, { name: 'Lobby', schema: 'lobby' });
  const page = await visit('ops-a', template.path);
  await page.getByRole('switch', { name: 'Beta badge' }).press('Space');
  await button(page, 'layout').click();
  await input(page, '/layout/columns').fill('9');
  await field(page, '/layout/columns')
    .getByText(/maximum|at most/)
    .waitFor();
  await input(page, '/layout/columns').fill('3');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('')).toEqual({ beta: true, layout: { columns: 3 } });
});

test('a number field keeps every digit of a 64-bit integer', async ({ server, visit }) => {
  const properties = { room: { type: 'integer' }, seats: { type: 'integer' } };
  await server.request('PUT', '/schemas/ids', { body: { type: 'object', properties } });
  const template = await TestTemplate.create(server, { name: 'Ids', schema: 'ids' });
  const page = await visit('ops-a', template.path);
  await input(page, '/room').pressSequentially('9007199254740993');
  await input(page, '/seats').pressSequentially('-12');
  await saveStatus(page, 'Saved');
  const saved = await server.request('GET', `${template.path}/config`);
  expect(await saved.text()).toBe('{"room":9007199254740993,"seats":-12}');
});
