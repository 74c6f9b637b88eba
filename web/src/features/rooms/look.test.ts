import { expect, test } from 'vitest';
import { assetUrl } from '@/api/templates';
import { Look } from '@/ui/preview/look';
import { readLook } from './look';

const HASH = 'a'.repeat(64);

test("a look's files come from this server, and a room's text is never taken for one", () => {
  const [picture, animation] = [
    `/looks/${HASH}/pictures/1.webp`,
    `/themes/t/files/${HASH}/a%20b.json`,
  ];
  const [image, gift] = [`https://cdn.example/at${picture}`, `https://cdn.example${animation}`];
  const family = `https://elsewhere.example/files/${HASH}.png`;
  const { config, source } = readLook({
    id: 't',
    revision: 3,
    config: { background: { image }, animations: { gift }, typography: { family } },
    files: { [image]: {}, [gift]: {} },
  });
  const look = new Look(config, 'light');
  const urlAt = (path: string) => assetUrl(source!, look.asset(path)!);
  expect(['/background/image', '/animations/gift'].map(urlAt)).toEqual([picture, animation]);
  expect(config.typography).toEqual({ family });
});
