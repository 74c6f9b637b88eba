import { expect, test } from 'vitest';
import { asObject, equal } from './json';
import { parseJson, readJson, stringifyJson } from './jsonText';
import { place } from './pointer';

test.each([
  '{"10":1,"2":{"b":1,"1":2},"a":[]}',
  '[1.0,1,-0.0,0.1,1e+21,100000000000000000000.0]',
  '[18446744073709551615,-9223372036854775808]',
  '{"__proto__":{"a":null},"":"\\n\\u0000😀"}',
])('%s comes back as it was', (text) => {
  expect(readJson(text).fault).toBeUndefined();
  expect(stringifyJson(parseJson(text))).toBe(text);
});

test.each([
  ['{"a": 1, "a": 2}', 'repeatedKey', '"a"'],
  ['[1e999]', 'inexactNumber', '1e999'],
  ['[1e-999]', 'inexactNumber', '1e-999'],
  ['[18446744073709551616]', 'inexactNumber', '18446744073709551616'],
  ['[0.12345678901234567891]', 'inexactNumber', '0.12345678901234567891'],
  ['[1,]', 'syntax', ']'],
  ['// note\n1', 'syntax', '// note'],
  ['', 'syntax', ''],
])('%j is refused as %s', (text, kind, culprit) => {
  const { fault } = readJson(text);
  expect([fault?.kind, text.slice(fault?.from, fault?.to)]).toEqual([kind, culprit]);
});

test('a float is not an integer, but its spelling is no difference', () => {
  expect(equal(parseJson('1.0'), parseJson('1'))).toBe(false);
  expect(equal(parseJson('100.0'), parseJson('1e2'))).toBe(true);
});

test('an edit leaves numeric keys in their order', () => {
  const config = asObject(parseJson('{"10":1,"2":2}'));
  const edited = place(config, [
    { path: '/1', value: 3 },
    { path: '/10', value: 4 },
  ]);
  expect(stringifyJson(edited)).toBe('{"10":4,"2":2,"1":3}');
});

test('the indented form is the usual one', () => {
  const value = { a: [1, { b: null }], c: {}, d: [] };
  expect(stringifyJson(value, '')).toBe(JSON.stringify(value, null, 2));
});
