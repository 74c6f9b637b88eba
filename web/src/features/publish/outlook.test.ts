import { expect, test } from 'vitest';
import { outlookOf } from './outlook';

const day = (number: number) => `2099-01-0${number}T00:00:00Z`;
const schedules = [
  { revision: 4, publish_at: day(4), ends_at: day(6) },
  { revision: 9, publish_at: day(8), ends_at: null },
];
const timeline = { live_revision: 3, ends_at: day(2), schedules };
const undoneBy = schedules.slice(0, 1);

test.each([
  ['now', undefined, 1, { replaces: 3, keptEnd: day(2), undoneBy }],
  ['now, at the very end', undefined, 2, { replaces: 3, pastEnd: day(2), undoneBy }],
  ['now, by a clock that is ahead', undefined, 5, { replaces: 3, pastEnd: day(2), undoneBy }],
  ['between an end and a schedule', day(3), 1, { replaces: 3, pastEnd: day(2), undoneBy }],
  ['at the instant of a schedule', day(4), 1, { replaces: 4, keptEnd: day(6), undoneBy: [] }],
  ['after one with no end', day(9), 1, { replaces: 9, undoneBy: [] }],
])('revision 5, released %s', (_, start, today, expected) => {
  expect(outlookOf(timeline, 5, start, Date.parse(day(today)))).toEqual(expected);
});
