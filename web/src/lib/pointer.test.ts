import { expect, test } from 'vitest';
import { ancestors, child, contains, diff, getAt, leafChanges, place } from './pointer';

test.each(['a/b', '~1', '', '颜色', '__proto__', 'constructor'])(
  '%j is a key like any other',
  (key) => {
    const path = child('/group', key);
    expect(getAt({ group: {} }, path)).toBeUndefined();
    const document = place({}, [{ path, value: { x: 1 } }]);
    expect(JSON.stringify(document)).toBe(`{"group":{${JSON.stringify(key)}:{"x":1}}}`);
    expect(diff({ group: {} }, document)).toEqual([{ path, after: { x: 1 } }]);
  },
);

test('placing values changes neither the document nor the values', () => {
  const [document, value] = [{ a: { b: 1, c: 2 } }, { e: 1 }];
  const placed = place(document, [
    { path: '/a/b' },
    { path: '/d', value },
    { path: '/d/f', value: 2 },
    { path: '/no/such' },
  ]);
  expect(placed).toEqual({ a: { c: 2 }, d: { e: 1, f: 2 } });
  expect([document, value]).toEqual([{ a: { b: 1, c: 2 } }, { e: 1 }]);
});

test('a path contains whole steps only', () => {
  expect([contains('/a', '/a/b'), contains('/a', '/ab'), contains('', '/a')]).toEqual([
    true,
    false,
    true,
  ]);
  expect(ancestors('/a/b/c')).toEqual(['/a', '/a/b']);
});

test('an array is one value, and the order of keys is no difference', () => {
  expect(diff({ a: [1, 2], b: { x: 1, y: 2 } }, { b: { y: 2, x: 1 }, a: [1, 3] })).toEqual([
    { path: '/a', before: [1, 2], after: [1, 3] },
  ]);
});

test('a new object is listed value by value', () => {
  expect(leafChanges({ path: '/a', after: { b: { c: 1 }, d: {} } })).toEqual([
    { path: '/a/b/c', after: 1 },
    { path: '/a/d', after: {} },
  ]);
});
