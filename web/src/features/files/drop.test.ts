import { expect, test } from 'vitest';
import { batchesOf } from './drop';

const file = new Blob([]);
const named = (...paths: string[]) => paths.map((path) => ({ path, file }));

test('files go as they were dropped, hidden ones and their folders too', () => {
  const content = named('t/icons/a.png', 't/.themekeepignore', 't/.themekeep/x');
  expect(batchesOf(content, '')).toEqual([{ content, exactPaths: false }]);
});

test("a theme's folder goes apart from what is dropped with it, unless that may name it", () => {
  const [theme, rest] = [named('t/icons/a.png', 't/b.png'), named('icons/background.png', 'c.png')];
  expect(batchesOf([...rest, ...theme], '').map(({ content }) => content)).toEqual([theme, rest]);
  expect(batchesOf(named('gift.json', 'images/background.png'), '')).toHaveLength(1);
});

test('files go exactly into the folder that was typed', () => {
  expect(batchesOf(named('a.png', 'b/c.png'), '/art/ 2026 ')).toEqual([
    { content: named('art/2026/a.png', 'art/2026/b/c.png'), exactPaths: true },
  ]);
});

test('a ZIP is a batch of its own, unless it is inside a folder', () => {
  expect(batchesOf(named('t.ZIP', 'a.png', 'src/b.zip'), '')).toEqual([
    { content: file },
    { content: named('a.png', 'src/b.zip'), exactPaths: false },
  ]);
});
