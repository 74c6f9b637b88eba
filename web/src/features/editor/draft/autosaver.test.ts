import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError } from '@/api/problem';
import type { Problem } from '@/api/types';
import { place } from '@/lib/pointer';
import { Autosaver } from './autosaver';
import {
  clashes,
  discard,
  isClean,
  pinField,
  setValues,
  shown,
  type Head,
  type Save,
} from './draft';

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
  /** Stands for a reset of `/a`, to 0. The operator may do something `meanwhile`. */
  const reset = (meanwhile = () => {}) =>
    saver.replaceValues(['/a'], async (base) => {
      written.push(`reset on ${base}`);
      meanwhile();
      await vi.advanceTimersByTimeAsync(5000);
      return (stored = { revision: stored.revision + 1, config: { ...stored.config, a: 0 } });
    });
  return { saver, type, reset, written, draft: () => saver.state.get().draft };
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

test.each(['forbidden', 'not_found'] as const)(
  'a value that was typed back outlasts a repeat that gets %s',
  async (code) => {
    const answers: Partial<Problem>[] = [{ status: 503, code: 'outcome_unknown' }, { code }];
    const { saver, type, written } = start(FIRST, FIRST, () => answers.shift() ?? false);
    type('/a', 2);
    await saver.saveNow();
    type('/a', 1);
    await saver.saveNow();

    await saver.saveNow();
    await vi.runAllTimersAsync();
    expect(written).toEqual([2, 1]);
  },
);

test.each([{ code: 'forbidden' }, { status: 503, code: 'outcome_unknown' }] as const)(
  'a save that is discarded on its way and then gets $code is neither repeated nor reported',
  async (problem) => {
    const answers: Partial<Problem>[] = [problem];
    const { saver, type, written } = start(FIRST, FIRST, () => answers.shift() ?? false);
    type('/a', 2);
    const answered = saver.saveNow();
    saver.update((draft) => discard(draft, true));
    await answered;
    expect(saver.state.get().failure).toBeUndefined();

    type('/b', 3);
    await vi.runAllTimersAsync();
    expect(written).toEqual([3]);
  },
);

test('a reset comes after what was typed before it, and before what is typed meanwhile', async () => {
  const { type, reset, written, draft } = start(FIRST, FIRST, () => false);
  type('/a', 2);
  await reset(() => type('/a', 3));
  await vi.runAllTimersAsync();
  expect([written, isClean(draft())]).toEqual([[2, 'reset on 2', 3], true]);
});

test('a reset spares a refused value, in its own field or in another', async () => {
  const refuse: Refuse = ({ edits: [edit] }) => ({
    code: 'invalid_config',
    errors: [{ path: edit?.path ?? '', rule: 'type', message: '' }],
  });
  const { type, reset, written, draft } = start(FIRST, FIRST, refuse);
  type('/b', 'wrong');
  await reset();
  type('/a', 'wrong');
  await expect(reset()).rejects.toMatchObject({ obstacle: 'unsavedTyping' });
  expect([written, shown(draft())]).toEqual([['reset on 1'], { a: 'wrong', b: 'wrong' }]);
});

test("a reset first shows a colleague's value that the cursor had kept out of sight", async () => {
  const theirs = { revision: 2, config: { a: 7, b: 1 } };
  const { saver, reset, written, draft } = start(FIRST, theirs, () => false);
  saver.update((now) => pinField(now, '/a'));
  await saver.follow(theirs);
  await expect(reset()).rejects.toMatchObject({ obstacle: 'unseenChange' });
  expect([written, shown(draft()).a]).toEqual([[], 7]);
  await reset();
  expect(shown(draft()).a).toBe(0);
});

test('a save that the role forbids is kept, and not repeated until it is asked for', async () => {
  const refuse = vi.fn<Refuse>(() => ({ code: 'forbidden', status: 403 }));
  const { saver, type, written } = start(FIRST, FIRST, refuse);
  type('/a', 2);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(refuse).toHaveBeenCalledOnce();
  refuse.mockReturnValue(false);
  await saver.saveNow();
  expect(written).toEqual([2]);
});
