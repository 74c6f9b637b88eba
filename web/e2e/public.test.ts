/** What phones get of an image, as a browser shows it. */
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { components } from '@/api/schema';
import { test } from './support/fixtures';
import { TestTemplate } from './support/template';

const PICTURES = [
  'photo.jpg',
  'printed.jpg',
  'photo.png',
  'photo.webp',
  'photo.avif',
  'moving.gif',
  'drawing.svg',
];

function shown(page: Page, url: string) {
  return page.evaluate(async (src) => {
    const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src });
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext('2d');
    canvas?.drawImage(image, 0, 0);
    return { width, height, pixels: [...(canvas?.getImageData(0, 0, width, height).data ?? [])] };
  }, url);
}

test('a public image and its rendition look as the upload does, at the size in the theme', async ({
  server,
  browser,
}) => {
  const template = await TestTemplate.create(server, { name: 'Pictures', schema: 'any' });
  const read = (name: string) => readFileSync(`../tests/pictures/${name}`);
  await template.upload(Object.fromEntries(PICTURES.map((name) => [name, read(name)])));
  await template.patch(Object.fromEntries(PICTURES.map((name) => [name, `asset:${name}`])));
  await template.publish(3);
  const theme = await fetch(`${server.url}/themes/${template.id}`);
  const { files } = (await theme.json()) as components['schemas']['Theme'];
  expect(Object.keys(files)).toHaveLength(PICTURES.length);

  const page = await browser.newPage();
  await page.goto(`${server.url}/healthz`);
  for (const [url, { paths, content_type, width, height }] of Object.entries(files)) {
    const name = paths.join();
    const uploaded = await shown(
      page,
      `data:${content_type};base64,${read(name).toString('base64')}`,
    );
    expect(new Set(uploaded.pixels).size, name).toBeGreaterThan(8);
    expect(await shown(page, url), name).toEqual({ width, height, pixels: uploaded.pixels });

    const { pixels, ...size } = await shown(page, `${url}?w=256`);
    expect(size, name).toEqual({ width, height });
    const errors = pixels.map((value, at) => Math.abs(value - (uploaded.pixels[at] ?? 0)));
    // A JPEG's rendition is lossy. One that lost its profile or its turn would be off by 30 or more.
    expect(errors.reduce((sum, error) => sum + error) / errors.length, name).toBeLessThan(10);
  }
});
