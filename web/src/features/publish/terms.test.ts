import { expect, test } from 'vitest';
import { BLANK_TERMS, faultOf, termsOf } from './terms';

const day = (number: number) => `2099-01-0${number}T00:00`;

test.each([
  [{ when: 'later', start: '' }, [], 'pastStart'],
  [{ when: 'later', start: day(2) }, [], 'pastStart'],
  [{ when: 'now', start: day(1) }, [], undefined],
  [{ end: day(2) }, [], 'earlyEnd'],
  [{ when: 'later', start: day(4), end: day(3) }, [], 'earlyEnd'],
  [{ when: 'later', start: day(4), end: `${day(4)}:01` }, [], undefined],
  [{}, [day(3), day(1)], 'earlyEnd'],
  [{ end: '' }, [day(1)], undefined],
] as const)('on the 2nd, %o with the ends %o has the fault %s', (typed, keptEnds, fault) => {
  expect(faultOf({ ...BLANK_TERMS, ...typed }, [...keptEnds], Date.parse(day(2)))).toBe(fault);
});

test('an untouched end is left out, an emptied one is null, and "now" has no start', () => {
  expect(JSON.stringify(termsOf({ when: 'now', start: day(1), note: ' ' }))).toBe('{}');
  expect(termsOf({ ...BLANK_TERMS, end: '' })).toEqual({ ends_at: null });
});
