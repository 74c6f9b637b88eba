import { expect, test } from 'vitest';
import { fileConflicts, rebaseConfig } from './unseen';

const state = (config: Record<string, unknown>, files: Record<string, string> = {}) => ({
  config,
  files: new Map(Object.entries(files)),
});

test("a file is contested only by a colleague's change to that file", () => {
  const [seen, now] = [
    state({ a: 1 }, { x: '1', y: '1' }),
    state({ a: 2 }, { x: '1', y: '2', z: '1' }),
  ];
  const contested = ['x', 'y', 'z', 'new'].filter(
    (path) => fileConflicts(path, true, seen, now).length > 0,
  );
  expect(contested).toEqual(['y', 'z']);
});

test('or by their choice of another file for the field that it would take', () => {
  const [seen, now] = [state({}), state({ icons: { send: 'asset:b.png' } })];
  expect(fileConflicts('icons/send.png', true, seen, now)).toMatchObject([{ path: '/icons/send' }]);
  expect(fileConflicts('icons/send.png', false, seen, now)).toEqual([]);
});

test('a theme.json keeps what colleagues changed, and clashes where it changes the same', () => {
  const [seen, now] = [state({ a: 1, b: 1, c: 1 }), state({ a: 2, b: 1, c: 2, g: { x: 1 } })];
  expect(rebaseConfig({ a: 1, b: 3, c: 3, g: { y: 1 } }, seen, now)).toEqual({
    conflicts: [{ kind: 'config', path: '/c', base: 1, theirs: 2, yours: 3 }],
    config: {
      theirs: { a: 2, b: 3, c: 2, g: { x: 1, y: 1 } },
      yours: { a: 2, b: 3, c: 3, g: { x: 1, y: 1 } },
    },
  });
});

test('a change inside an object that a colleague removed clashes as that object', () => {
  const rebased = rebaseConfig({ g: { x: 2, y: 1 } }, state({ g: { x: 1, y: 1 } }), state({}));
  expect(rebased.conflicts).toMatchObject([{ path: '/g' }]);
  expect(rebased.config).toEqual({ theirs: {}, yours: { g: { x: 2, y: 1 } } });
});
