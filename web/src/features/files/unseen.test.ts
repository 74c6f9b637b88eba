import { expect, test } from 'vitest';
import { mayBindUnseen, mayReplaceUnseen, maySetUnseenTokens, rebaseConfig } from './unseen';

const state = (config: Record<string, unknown>, files: Record<string, string> = {}) => ({
  config,
  files: new Map(Object.entries(files)),
});

test("a file is contested by a colleague's change wherever it may land", () => {
  const seen = state({ a: 1 }, { x: '1', 'in/y': '1', gone: '1' });
  const now = state({ a: 2 }, { x: '1', 'in/y': '2', z: '1' });
  const paths = ['x', 'y', 'in/y', 'a/b/IN/y', 'thin/y', 'z', 'gone', 'new'];
  expect(paths.filter((path) => mayReplaceUnseen([path], seen, now))).toEqual([
    'in/y',
    'a/b/IN/y',
    'z',
    'gone',
  ]);
});

test.each([
  ['t/icons/Send@2x.png', true],
  ['icons/drawable-xxhdpi/send.png', true],
  ['animations/gift/data.json', true],
  ['t/background.jpg', true],
  ['icons/like.png', false],
  ['accent.png', false],
])('or by their choice of a file for a field that it is named after: %s', (path, contested) => {
  const seen = state({ animations: { gift: 'asset:a.json' } });
  const now = state({
    icons: { send: 'asset:b.png' },
    background: { image: 'asset:c.png' },
    colors: { accent: '#FF0000' },
  });
  expect(mayBindUnseen([path], seen, now)).toBe(contested);
});

test('a theme.json keeps what colleagues changed, unless it changes the same', () => {
  const [seen, now] = [state({ a: 1, b: 1, c: 1 }), state({ a: 2, b: 1, c: 2, g: { x: 1 } })];
  expect(rebaseConfig({ a: 1, b: 3, c: 2, g: { y: 1 } }, seen, now)).toEqual({
    a: 2,
    b: 3,
    c: 2,
    g: { x: 1, y: 1 },
  });
  expect(rebaseConfig({ a: 1, b: 3, c: 3 }, seen, now)).toBeUndefined();
});

test('a change inside an object clashes with its removal, whoever makes which', () => {
  const [seen, changed] = [state({ g: { x: 1, y: 1 } }), { g: { x: 2, y: 1 } }];
  expect(rebaseConfig(changed, seen, state({}))).toBeUndefined();
  expect(rebaseConfig({}, seen, state(changed))).toBeUndefined();
});

test("a tokens file is contested by a colleague's change to a token", () => {
  const contested = (path: string, now: Record<string, unknown>) =>
    maySetUnseenTokens([path], state({ tokens: { a: 'red' } }), state(now));
  expect(contested('t/Brand.tokens.json', { tokens: { a: 'blue' } })).toBe(true);
  expect(contested('a.tokens.json', { tokens: { a: 'red' }, dark: { tokens: { a: 'x' } } })).toBe(
    true,
  );
  expect(contested('a.tokens.json', { tokens: { a: 'red' }, colors: {} })).toBe(false);
  expect(contested('a.png', { tokens: { a: 'blue' } })).toBe(false);
});
