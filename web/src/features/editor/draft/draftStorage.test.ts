import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { isClean, setValues, shown, type Draft } from './draft';
import { DraftStorage } from './draftStorage';

const head = { revision: 1, config: { a: 1, b: 1 } };
const clean: Draft = { head, edits: [] };
const typed = (path: string, value: unknown) => setValues(clean, [{ path, value }]);

function area() {
  const items = new Map<string, string>();
  return {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => items.set(key, value),
    removeItem: (key: string) => items.delete(key),
  };
}

function openTab() {
  Object.assign(window, { sessionStorage: area() });
  return new DraftStorage('user', 'template');
}

beforeEach(() => void vi.stubGlobal('window', { localStorage: area() }));
afterEach(() => void vi.unstubAllGlobals());

test("a save in one tab leaves a closed tab's draft alone", () => {
  const [closed, open] = [openTab(), openTab()];
  closed.keep(typed('/a', 'two\nlines'));
  open.keep(typed('/b', 2));
  open.keep(clean);
  expect(shown(openTab().load(head))).toEqual({ a: 'two\nlines', b: 1 });
});

test('the drafts of several closed tabs come back one by one, newest first', () => {
  const [first, second] = [openTab(), openTab()];
  first.keep(typed('/a', 2));
  first.keep(typed('/a', 3));
  second.keep(typed('/b', 2));
  for (const config of [{ a: 1, b: 2 }, { a: 3, b: 1 }, head.config]) {
    const tab = openTab();
    expect(shown(tab.load(head))).toEqual(config);
    tab.keep(clean);
  }
});

test('a kept value that the server has by now is no conflict', () => {
  openTab().keep(typed('/a', 2));
  expect(isClean(openTab().load({ revision: 2, config: { a: 2, b: 1 } }))).toBe(true);
});
