import { expect, test } from 'vitest';
import { hasLinks, referenceTo, targetOf } from './links';
import { colorAt, keepUnresolved, shadesOf, withShades } from './shades';

test('a reference is a whole text, and spells a path with dots', () => {
  expect(['{tokens.a/b.红}', 'x {colors.text}', '{}', '{colors.text'].map(targetOf)).toEqual([
    '/tokens/a~1b/红',
    undefined,
    undefined,
    undefined,
  ]);
  expect(['/tokens/a~1b', '/colors/names/a.b'].map(referenceTo)).toEqual([
    '{tokens.a/b}',
    undefined,
  ]);
  expect([{ a: ['#FFF', 'AUTO'] }, { a: ['#FFF', 3] }].map(hasLinks)).toEqual([true, false]);
});

test("a link has the server's shade for its mode, and a plain colour is itself", () => {
  const shades = shadesOf({ a: '#111', list: ['#222', '#333'], dark: { a: '#EEE' } });
  expect(['/a', '/dark/a', '/b'].map((path) => colorAt(shades, path, '{x}'))).toEqual([
    '#111',
    '#EEE',
    undefined,
  ]);
  expect(withShades(shades, '/dark/list', ['#ABC', '{x}'])).toEqual(['#ABC', '#333']);
});

test('what the server left out keeps its last shade, for as long as its field is set', () => {
  const earlier = shadesOf({ typed: '#111', linked: '#111', other: '#222', removed: '#333' });
  const config = { typed: '#1', linked: '{typed}', other: '#444' };
  const { light } = keepUnresolved(shadesOf({ other: '#444' }), earlier, config);
  expect(Object.fromEntries(light)).toEqual({
    '/typed': '#111',
    '/linked': '#111',
    '/other': '#444',
  });
});
