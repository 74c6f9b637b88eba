import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError } from '@/api/problem';
import type { Problem } from '@/api/types';
import { place } from '@/lib/pointer';
import { Autosaver } from './autosaver';
import { clashes, isClean, setValues, shown, type Head, type Save } from './draft';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

type Refuse = (save: Save) => Partial<Problem> | false;

/** A saver whose page knows `opened`, while `stored` is what its backend has. */
function start(opened: Head, stored: Head, refuse: Refuse) {
  const written: unknown[] = [];
  const send = (save: Save) => {
    const problem = refuse(save);
    if (problem) return Promise.reject(new ApiError({ status: 422, ...problem } as Problem));
    written.push(...save.edits.map(({ value }) => value));
    stored = { revision: stored.revision + 1, config: place(stored.config, save.edits) };
    return Promise.resolve(stored);
  };
  const load = () => Promise.resolve(stored);
  const saver = new Autosaver({ head: opened, edits: [] }, { send, load, keep: () => true });
  saver.start();
  const type = (path: string, value: unknown) =>
    saver.edit((draft) => setValues(draft, [{ path, value }]));
  return { saver, type, written, draft: () => saver.state.get().draft };
}

const FIRST = { revision: 1, config: { a: 1, b: 1 } };
const LOST = { revision: 9, config: { a: 1, b: 9 } };

test('a draft whose base a restored backup lacks is saved against what there is', async () => {
  const { type, written, draft } = start(
    LOST,
    FIRST,
    ({ base }) => base === 9 && { code: 'unknown_base' },
  );
  type('/a', 2);
  type('/b', 10);
  await vi.runAllTimersAsync();
  expect(written).toEqual([2]);
  expect(clashes(draft())).toEqual([{ path: '/b', base: 9, theirs: 1, yours: 10 }]);
});

test('an older head is believed only when the server repeats it', async () => {
  const [late, restored] = [start(LOST, LOST, () => false), start(LOST, FIRST, () => false)];
  await Promise.all([late.saver.follow(FIRST), restored.saver.follow(FIRST)]);
  expect([shown(late.draft()), shown(restored.draft())]).toEqual([LOST.config, FIRST.config]);
});

test('a refusal that names no field ends on the one that causes it', async () => {
  const tooLarge: Refuse = ({ edits }) =>
    edits.some(({ path }) => path === '/a') && { code: 'too_large' };
  const { type, written, draft } = start(FIRST, FIRST, tooLarge);
  type('/a', 'huge');
  type('/b', 2);
  await vi.runAllTimersAsync();
  expect(written).toEqual([2]);
  expect(draft().edits).toMatchObject([{ path: '/a', error: { rule: 'too_large' } }]);
});

test('half a word that was refused for want of a sign-in is never written', async () => {
  let isSignedIn = false;
  const { saver, type, written, draft } = start(
    FIRST,
    FIRST,
    () => !isSignedIn && { code: 'unauthenticated' },
  );
  type('/a', 'No');
  await saver.saveNow();
  type('/a', 'Noto');
  isSignedIn = true;
  await vi.runAllTimersAsync();
  expect([written, isClean(draft())]).toEqual([['Noto'], true]);
});
