import { describe, expect, test } from 'vitest';
import { place } from '@/lib/pointer';
import {
  beginSave,
  clashes,
  finishSave,
  hasWork,
  isClean,
  merged,
  pinField,
  receive,
  refuseSave,
  resolve,
  setConfig,
  setValues,
  shown,
  type Draft,
} from './draft';

const open = (config: Record<string, unknown>): Draft => ({
  head: { revision: 1, config },
  edits: [],
});
const type = (draft: Draft, path: string, value: unknown) => setValues(draft, [{ path, value }]);
const next = ({ head }: Draft, path: string, value: unknown) => ({
  revision: head.revision + 1,
  config: place(head.config, [{ path, value }]),
});
const colleagueSets = (draft: Draft, path: string, value: unknown) =>
  receive(draft, next(draft, path, value));
const request = (draft: Draft) => beginSave(draft, 'key').save;

describe('a colleague saves', () => {
  test('another field: both show, and only mine is sent', () => {
    const draft = colleagueSets(type(open({ a: 1, b: 1 }), '/a', 2), '/b', 3);
    expect(shown(draft)).toEqual({ a: 2, b: 3 });
    expect(request(draft)).toMatchObject({ base: 2, patch: [{ op: 'add', path: '/a', value: 2 }] });
  });

  test('the same field: it clashes, keeps what I typed, and is not sent', () => {
    const draft = colleagueSets(type(open({ a: 1 }), '/a', 2), '/a', 3);
    expect(clashes(draft)).toEqual([{ path: '/a', base: 1, theirs: 3, yours: 2 }]);
    expect(shown(draft)).toEqual({ a: 2 });
    expect(request(draft)).toBeUndefined();
  });

  test('the same field: typing on does not turn the clash into an overwrite', () => {
    const draft = type(colleagueSets(type(open({ a: 1 }), '/a', 2), '/a', 3), '/a', 4);
    expect(clashes(draft)).toEqual([{ path: '/a', base: 1, theirs: 3, yours: 4 }]);
  });

  test('the same value: it settles itself', () => {
    expect(isClean(colleagueSets(type(open({ a: 1 }), '/a', 2), '/a', 2))).toBe(true);
  });

  test('the field my cursor is in: it holds still, and typing there clashes', () => {
    const draft = colleagueSets(pinField(open({ a: 1 }), '/a'), '/a', 3);
    expect([shown(draft), merged(draft)]).toEqual([{ a: 1 }, { a: 3 }]);
    expect(clashes(type(draft, '/a', 2))).toHaveLength(1);
    expect(shown(pinField(draft, undefined))).toEqual({ a: 3 });
  });

  test('the field my cursor is in: typing the old value again clashes too', () => {
    const draft = colleagueSets(pinField(open({ a: 1 }), '/a'), '/a', 3);
    expect(clashes(type(type(draft, '/a', 2), '/a', 1))).toMatchObject([{ theirs: 3, yours: 1 }]);
  });

  test('the field my cursor is in: typing through their value does not make it seen', () => {
    const equalToTheirs = type(colleagueSets(pinField(open({ a: 8 }), '/a'), '/a', 1), '/a', 1);
    expect([isClean(equalToTheirs), shown(equalToTheirs)]).toEqual([true, { a: 1 }]);
    const typedOn = type(equalToTheirs, '/a', 12);
    expect(clashes(typedOn)).toEqual([{ path: '/a', base: 8, theirs: 1, yours: 12 }]);

    const cameBack = pinField(pinField(equalToTheirs, undefined), '/a');
    for (const draft of [cameBack, resolve(typedOn, clashes(typedOn)[0]!, 'theirs')])
      expect(clashes(type(draft, '/a', 13))).toEqual([]);
  });

  test('a plain value where I am adding a member: it clashes there', () => {
    const draft = colleagueSets(type(open({ a: {} }), '/a/b', 1), '/a', 5);
    expect(clashes(draft)).toMatchObject([{ path: '/a', theirs: 5, yours: { b: 1 } }]);
  });

  test.each([undefined, 7])('a plain value that my member hides: %j there clashes too', (value) => {
    const draft = colleagueSets(type(open({}), '/a/b', 1), '/a', 5);
    expect(clashes(type(draft, '/a', value))).toEqual([
      { path: '/a', base: {}, theirs: 5, yours: value },
    ]);
  });

  test('inside an object that I am removing: it clashes', () => {
    const draft = colleagueSets(type(open({ a: { b: 1 } }), '/a', undefined), '/a/c', 2);
    expect(clashes(draft)).toMatchObject([{ path: '/a', theirs: { b: 1, c: 2 } }]);
  });

  test('while I am in the JSON view: my text does not take it back', () => {
    const draft = colleagueSets(pinField(open({ a: 1, b: 1 }), ''), '/b', 3);
    expect(merged(setConfig(draft, { a: 2, b: 1 }))).toEqual({ a: 2, b: 3 });
  });

  test('and the news comes late: the newer head stays', () => {
    const draft = colleagueSets(open({ a: 1 }), '/a', 2);
    expect(shown(receive(draft, { revision: 1, config: { a: 1 } }))).toEqual({ a: 2 });
  });
});

describe('a clash', () => {
  const draft = colleagueSets(type(open({ a: 1, b: 1 }), '/a', 2), '/a', 3);
  const clash = clashes(draft)[0]!;

  test('does not keep other fields waiting', () => {
    expect(request(type(draft, '/b', 2))?.patch).toEqual([{ op: 'add', path: '/b', value: 2 }]);
  });

  test('ends with theirs, or with mine sent against theirs', () => {
    expect(isClean(resolve(draft, clash, 'theirs'))).toBe(true);
    expect(request(resolve(draft, clash, 'yours'))).toMatchObject({
      base: 2,
      patch: [{ value: 2 }],
    });
  });

  test('stays ended with theirs when half-typed JSON that has mine is finished', () => {
    const typing = { ...pinField(draft, ''), unparsed: '{"a": 2, "b": 5' };
    const finished = setConfig(resolve(typing, clash, 'theirs'), { a: 2, b: 5 });
    expect(request(finished)?.patch).toEqual([{ op: 'add', path: '/b', value: 5 }]);
  });

  test('comes back if theirs changed again before I chose', () => {
    const resolved = resolve(colleagueSets(draft, '/a', 4), clash, 'yours');
    expect(clashes(resolved)).toEqual([{ path: '/a', base: 3, theirs: 4, yours: 2 }]);
  });
});

describe('while my save is on its way', () => {
  const sending = beginSave(type(pinField(open({ a: 'x' }), '/a'), '/a', 'xy'), 'first');
  const written = next(sending, '/a', 'xy');

  test('its event, arriving before its answer, is no clash and is not "saved"', () => {
    expect(clashes(receive(type(sending, '/a', 'xyz'), written))).toEqual([]);
    expect(isClean(receive(sending, written))).toBe(false);
  });

  test.each(['xyz', 'x'])('typing on to %j is kept, and sent next', (value) => {
    const draft = finishSave(type(sending, '/a', value), written);
    expect(shown(draft)).toEqual({ a: value });
    expect(request(draft)).toMatchObject({ base: 2, patch: [{ value }] });
  });

  test("a colleague's change on top of it is no clash if I typed nothing since", () => {
    const overtaken = colleagueSets(receive(sending, written), '/a', 'theirs');
    expect(isClean(finishSave(overtaken, written))).toBe(true);
  });

  test('a retry is the very same request', () => {
    expect(beginSave(type(sending, '/a', 'xyz'), 'second').save).toBe(sending.save);
  });

  test("a colleague's change on top of it clashes with what I typed since", () => {
    const overtaken = colleagueSets(receive(type(sending, '/a', 'xyz'), written), '/a', 'theirs');
    expect(clashes(finishSave(overtaken, written))).toMatchObject([
      { base: 'xy', theirs: 'theirs' },
    ]);
  });
});

describe('a refused value', () => {
  const refusal = (edit: string, path: string) => new Map([[edit, { path, message: 'no' }]]);
  const sending = beginSave(type(type(open({}), '/g/a', 'bad'), '/b', 1), 'key');

  test('stays with its error, while the rest is saved', () => {
    const draft = refuseSave(sending, refusal('/g/a', '/g/a'));
    expect(shown(draft)).toEqual({ g: { a: 'bad' }, b: 1 });
    expect(request(draft)?.edits).toEqual([{ path: '/b', value: 1 }]);
  });

  test('is not blamed once it has been typed over', () => {
    const draft = refuseSave(type(sending, '/g/a', 'good'), refusal('/g/a', '/g/a'));
    expect(request(draft)?.edits).toHaveLength(2);
  });

  test('is tried again after any change, if it is a broken link', () => {
    const errors = new Map([['/g/a', { path: '/g/a', message: 'no', rule: 'missing_color' }]]);
    expect(request(type(refuseSave(sending, errors), '/c', 1))?.edits).toHaveLength(3);
  });

  test('is tried again with the sibling that its group required', () => {
    const alone = beginSave(type(open({}), '/g/a', 1), 'key');
    const draft = refuseSave(alone, refusal('/g/a', '/g'));
    expect(hasWork(draft)).toBe(false);
    expect(request(type(draft, '/g/c', 2))?.patch).toEqual([
      { op: 'add', path: '/g', value: { a: 1, c: 2 } },
    ]);
  });
});

test('null is a value, and absence is a removal', () => {
  expect(request(setConfig(open({ a: 1, b: 1 }), { a: null }))?.patch).toEqual([
    { op: 'add', path: '/a', value: null },
    { op: 'remove', path: '/b' },
  ]);
});

test('typing a value back leaves nothing to save', () => {
  expect(isClean(type(type(open({ a: 1 }), '/a', 2), '/a', 1))).toBe(true);
});

test('edits inside one another become one, which remembers what was first seen', () => {
  const draft = type(type(type(open({ g: { a: 1 } }), '/g/a', 2), '/g', { b: 1 }), '/g/c', 3);
  expect(draft.edits).toEqual([{ path: '/g', seen: { a: 1 }, value: { b: 1, c: 3 } }]);
});
