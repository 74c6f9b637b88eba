import { expect, test } from 'vitest';
import { slotOf, sortDrop, unwrapArchive } from './layout';

const named = (paths: string[]) => paths.map((path) => ({ path }));

test.each([
  [['t/icons/a.png', 't/x.txt', 'README.md'], '', ['icons/a.png', 'x.txt', 'README.md']],
  [['t/theme.json', 'fonts/a.ttf'], '', ['theme.json', 'fonts/a.ttf']],
  [['theme.json', 'art/background.png'], '', ['theme.json', 'art/background.png']],
  [['icons/a.png', 'old/background.png'], '', ['icons/a.png', 'old/background.png']],
  [['stickers/1.png'], '', ['stickers/1.png']],
  [['a.png', 'b/c.png'], '/art/ 2026 ', ['art/2026/a.png', 'art/2026/b/c.png']],
])('%j dropped into %j', (paths, folder, placed) => {
  expect(sortDrop(named(paths), folder).files).toEqual(named(placed));
});

test('a ZIP is a batch of its own, unless it is inside a folder', () => {
  expect(sortDrop(named(['t.ZIP', 'a.png', 'src/b.zip']), '')).toEqual({
    archives: named(['t.ZIP']),
    files: named(['a.png', 'src/b.zip']),
  });
});

test('a ZIP loses only a folder that is around everything', () => {
  expect(unwrapArchive(named(['t/background.png', '__MACOSX/t/._x']))).toEqual(
    named(['background.png']),
  );
  expect(unwrapArchive(named(['t/background.png', 'a.txt']))).toEqual(
    named(['t/background.png', 'a.txt']),
  );
});

test('names decide slots', () => {
  const paths = ['BACKGROUND.jpeg', 'Icons/a~b.2x.png', 'animations/images/0.png', 'icons/.keep'];
  expect(paths.map(slotOf)).toEqual(['/background/image', '/icons/a~0b.2x', undefined, undefined]);
});
