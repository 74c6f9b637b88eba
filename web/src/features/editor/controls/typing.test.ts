import { expect, test } from 'vitest';
import { stringifyJson } from '@/lib/jsonText';
import { Schema } from '@/lib/schema';
import { readColor, readNumber, readText } from './typing';

test.each([
  ['number', '4.', '4'],
  ['number', '-.5', '-0.5'],
  ['number', '+007', '7'],
  ['number', '-0', '0'],
  ['number', '1.0', '1.0'],
  ['number', '４．５', '4.5'],
  ['integer', '2.0', '2'],
  ['integer', '1.5', '1.5'],
  ['integer', '9007199254740993', '9007199254740993'],
])('in a field for a %s, %j is %s', (type, typed, literal) => {
  expect(stringifyJson(readNumber(typed, new Schema({ type })))).toBe(literal);
});

test.each([
  '-',
  '4,5',
  '1 000',
  '0x10',
  '2²',
  '1e999',
  '18446744073709551616',
  '9007199254740993.0',
])('%j is not taken for some other number', (typed) =>
  expect(readNumber(typed, new Schema({ type: 'number' }))).toBe(typed),
);

test('a colour gets its hash, and the letter case that its schema takes', () => {
  const lower = new Schema({ type: 'string', pattern: '^#[0-9a-f]{6}$' });
  expect([readColor(' 00AAff', new Schema({})), readColor('00AAff', lower)]).toEqual([
    '#00AAff',
    '#00aaff',
  ]);
});

test('typing in a text leaves its line breaks as they are', () => {
  expect(readText('a\nb!\nc\n😀', 'a\r\nb\nc\r😀')).toBe('a\r\nb!\nc\r😀');
  expect(readText('ab\nc', 'a\r\nb\r\nc')).toBe('ab\r\nc');
  expect(readText('a\n\nb', 'a\rx\nb')).toBe('a\n\nb');
});
