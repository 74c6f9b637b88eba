import { expect, test } from 'vitest';
import { asObject } from '@/lib/json';
import { parseJson } from '@/lib/jsonText';
import { clashes, merged, receive, shown, type Draft } from '../draft/draft';
import { moveCursor, stepsTo, typeText } from './jsonDraft';

const TEXT = '{"a": [1],   "b": 1}';
const opened: Draft = { head: { revision: 1, config: { a: [1], b: 1 } }, edits: [] };
const theirs = { revision: 2, config: { a: [3], b: 3 } };

function typeInB(draft: Draft, b: string): Draft {
  const text = `{"a": [3], "b": ${b}}`;
  return moveCursor(typeText(draft, text), text, text.length - 1);
}

test('only the value with the cursor holds still, and typing there clashes', () => {
  const draft = receive(moveCursor(opened, TEXT, TEXT.indexOf('1')), theirs);
  expect(shown(draft)).toEqual({ a: [1], b: 3 });
  expect(clashes(typeText(draft, '{"a": [2], "b": 3}'))).toMatchObject([{ path: '/a' }]);
});

test("typing through a colleague's value clashes, also past text that does not parse", () => {
  const draft = receive(moveCursor(opened, TEXT, TEXT.lastIndexOf('1')), theirs);
  const typed = ['3', '3.', '3.5'].map((b) => `{"a": [3], "b": ${b}}`).reduce(typeText, draft);
  expect(clashes(typed)).toMatchObject([{ path: '/b', base: 1, theirs: 3 }]);
});

test("typing through a colleague's value clashes when the old one was erased first", () => {
  const draft = receive(moveCursor(opened, TEXT, TEXT.lastIndexOf('1')), theirs);
  const typed = ['', '3', '35'].reduce(typeInB, draft);
  expect(clashes(typed)).toEqual([{ path: '/b', base: 1, theirs: 3, yours: 35 }]);
});

test('the value with the cursor holds still when it is erased and typed again', () => {
  const draft = receive(moveCursor(opened, TEXT, TEXT.lastIndexOf('1')), theirs);
  const retyped = ['', '1'].reduce(typeInB, draft);
  expect(shown(retyped)).toEqual({ a: [3], b: 1 });
  expect(clashes(typeInB(retyped, '15'))).toEqual([{ path: '/b', base: 1, theirs: 3, yours: 15 }]);
});

test('text that does not parse takes back nothing that came meanwhile', () => {
  const draft = receive(typeText(opened, '{"a": [1], "b": 1, "c'), theirs);
  expect(merged(typeText(draft, '{"a": [1], "b": 1, "c": 2}'))).toEqual({ a: [3], b: 3, c: 2 });
});

test("a colleague's value is written into the text as the operator laid it out", () => {
  const config = asObject(parseJson('{"b": 2.0, "a": [1]}'));
  expect(stepsTo(config, TEXT)).toEqual(['{"a": [1],   "b": 2.0}']);
});

test.each(['{}', '{"b": 1, "c": {"2": 9007199254740993, "1": 1}}'])(
  'the steps end at %s',
  (goal) => {
    const config = asObject(parseJson(goal));
    expect(parseJson(stepsTo(config, TEXT).at(-1) ?? '')).toEqual(config);
  },
);
