import { expect, test } from 'vitest';
import type { BlobReport } from '@/api/types';
import { leadsElsewhere, readAddress } from './fileAddress';

const sha256 = 'ab12'.repeat(16);
const other = '0'.repeat(64);

test.each([
  [` ${sha256.toUpperCase()}\n`, { sha256 }],
  [`sha256:${sha256}`, { sha256 }],
  [`<https://cdn.example.com/chat/files/${sha256}.png?w=640&signature=${other}>`, { sha256 }],
  [`/themes/spring/files/${sha256}/art/%E7%A4%BC%20a.json?x`, { sha256, path: 'art/礼 a.json' }],
  [`/themes/spring/files/${sha256}/files/${other}.png`, { sha256, path: `files/${other}.png` }],
  [`/themes/spring/files/${sha256}/50%.png`, { sha256, path: '50%.png' }],
  [`${sha256}0`, undefined],
  [`https://example.com/?signature=${other}`, undefined],
  ['https://example.com/themes/spring', undefined],
])('%j is read as %j', (pasted, address) => {
  expect(readAddress(pasted)).toEqual(address);
});

test.each([
  [undefined, false, false],
  ['gift.json', false, false],
  ['images/dot.png', false, true],
  ['copy.json', true, false],
  ['images/dot.png', true, true],
])("with an animation's hash, %s (more uses: %s) leads elsewhere: %s", (path, has_more, leads) => {
  const report = { uses: [{ path: 'gift.json' }], has_more } as BlobReport;
  expect(leadsElsewhere({ sha256, path }, report)).toBe(leads);
});
