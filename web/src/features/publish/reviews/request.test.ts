import { expect, test } from 'vitest';
import type { Release, ReviewItem } from '@/api/types';
import { changesSince, remainingOf } from './request';

function item(name: string, state: Release['state'], more: Partial<ReviewItem> = {}): ReviewItem {
  const release = { id: name, template: name, state } as Release;
  return { name, release, collection: 'default', replaces: 1, ends_at: null, cancels: [], ...more };
}

test('whatever an approval would do otherwise is a change', () => {
  const names = ['same', 'replaced', 'withdrawn', 'ends', 'cancels', 'called off', 'hidden'];
  const items = [
    item('same', 'in_review'),
    item('replaced', 'in_review', { replaces: 2 }),
    item('withdrawn', 'in_review', { replaces: null }),
    item('ends', 'in_review', { ends_at: '2030-01-01T00:00:00Z' }),
    item('cancels', 'in_review', { cancels: [item('other', 'scheduled').release] }),
    item('called off', 'cancelled'),
  ];
  const changes = changesSince({ items: names.map((name) => item(name, 'in_review')) }, { items });
  expect(changes.map(({ name, kind }) => `${name}: ${kind}`)).toEqual([
    'replaced: replaces',
    'withdrawn: replaces',
    'ends: terms',
    'cancels: terms',
    'called off: left',
    'hidden: left',
  ]);
  expect(changesSince({ items }, { items })).toEqual([]);
});

test('a release that was called off speaks for its request only if all were', () => {
  const [a, b, c] = [item('a', 'cancelled'), item('b', 'rejected'), item('c', 'cancelled')];
  expect(remainingOf({ items: [a, b] })).toEqual([b]);
  expect(remainingOf({ items: [a, c] })).toEqual([a, c]);
});
