import { expect, test } from 'vitest';
import { itemChanges } from './listChanges';

const path = '/customizable';

test('a set shows only what left it and what joined it', () => {
  const change = { path, before: ['/colors', '/header'], after: ['/colors', '/icons'] };
  expect(itemChanges(change)).toEqual([
    { path, before: '/header' },
    { path, after: '/icons' },
  ]);
  expect(itemChanges({ path, after: ['/icons'] })).toEqual([{ path, after: '/icons' }]);
});

test.each([
  { path, before: ['/header', '/icons'], after: ['/icons', '/header'] },
  { path, after: [] },
  { path, before: 'all', after: ['/icons'] },
  { path: '/background/gradient/colors', before: ['red'], after: ['red', 'blue'] },
])('any other change stays whole: %j', (change) => {
  expect(itemChanges(change)).toEqual([change]);
});
