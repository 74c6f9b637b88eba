import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { isClean, setValues, shown, type Draft } from './draft';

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

const locked = new Set<string>();
const closeTabs = () => locked.clear();

/** A tab has modules and session storage of its own, unless it is a copy or a reload. */
async function openTab(sessionStorage = area()) {
  vi.resetModules();
  Object.assign(window, { sessionStorage });
  return (await import('./draftStorage')).DraftStorage.open('user', 'template');
}

beforeEach(() => {
  const request = (name: string, _options: unknown, granted: (lock: unknown) => unknown) =>
    Promise.resolve(granted(locked.has(name) ? null : locked.add(name)));
  vi.stubGlobal('window', { localStorage: area() });
  vi.stubGlobal('navigator', { locks: { request } });
});
afterEach(() => void vi.unstubAllGlobals());

test("an open tab's draft is left alone, even by a copy of that tab", async () => {
  const session = area();
  (await openTab(session)).keep(typed('/a', 2));
  expect(isClean((await openTab(session)).load(head))).toBe(true);
});

test("a save in one tab leaves a closed tab's draft alone", async () => {
  const [closed, open] = [await openTab(), await openTab()];
  closed.keep(typed('/a', 'two\nlines'));
  open.keep(typed('/b', 2));
  open.keep(clean);
  closeTabs();
  expect(shown((await openTab()).load(head))).toEqual({ a: 'two\nlines', b: 1 });
});

test("a reload finds its own draft, and other tabs the closed ones', newest first", async () => {
  const session = area();
  const tabs = [await openTab(session), await openTab(), await openTab()];
  tabs.forEach((tab, index) => tab.keep(typed('/a', 10 + index)));
  closeTabs();
  const reopened = [await openTab(session), await openTab(), await openTab(), await openTab()];
  expect(reopened.map((tab) => shown(tab.load(head)).a)).toEqual([10, 12, 11, 1]);
});

test('a kept value that the server has by now is no conflict', async () => {
  (await openTab()).keep(typed('/a', 2));
  closeTabs();
  expect(isClean((await openTab()).load({ revision: 2, config: { a: 2, b: 1 } }))).toBe(true);
});

test('a draft that version 0.1.0 left is picked up', async () => {
  const line = '{"edits":[{"path":"/a","value":2,"seen":1}]}';
  window.localStorage.setItem('themekeep:draft:user:template', line);
  const tab = await openTab();
  expect(shown(tab.load(head))).toEqual({ a: 2, b: 1 });
  tab.keep(clean);
  expect(window.localStorage.getItem('themekeep:draft:user:template')).toBeNull();
});
