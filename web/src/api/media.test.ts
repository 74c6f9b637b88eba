import { expect, test } from 'vitest';
import { widthFor } from '@/lib/renditions';
import { findMedia, type Media } from './media';

test.each([
  [1, 256],
  [256, 256],
  [257, 640],
  [4000, 2560],
])('%d pixels take the rendition of %d', (pixels, width) => {
  expect(widthFor(pixels)).toBe(width);
});

test.each([
  ['a light picture', 'image/webp', { 640: 50_000 }, '640'],
  ['a heavy picture', 'image/webp', { 640: 200_000, 256: 30_000 }, '256'],
  ['a long animation', 'image/webp', { 640: 4e6, 256: 9e5 }, 'unavailable'],
  ['a drawing', 'image/svg+xml', { 640: 200_000 }, '640'],
  ['a photograph without renditions', 'image/avif', { 640: 2e6 }, 'unavailable'],
])('in a gallery, %s is %s of %j, and gives %s', async (_, contentType, sizes, outcome) => {
  const asked: string[] = [];
  const probeAt = (width: number): Promise<Media> => {
    asked.push(String(width));
    const bytes = (sizes as Record<number, number>)[width] ?? 0;
    return Promise.resolve({ state: 'ready', url: String(width), contentType, bytes });
  };
  const media = await findMedia(probeAt, { width: 640, isThrifty: true });
  expect(media.state === 'ready' ? media.url : media.state).toBe(outcome);
  expect(asked.reverse()).toEqual(Object.keys(sizes));
  expect(await findMedia(probeAt, { width: 640 })).toMatchObject({ url: '640' });
});
