import { expect, test } from 'vitest';
import { replacedBy } from './replaces';

const day = (number: number) => `2099-01-0${number}T00:00:00Z`;
const schedules = [
  { revision: 4, publish_at: day(2) },
  { revision: 9, publish_at: day(4) },
];

test.each([
  ['what is live', { revision: 5 }, 3],
  ['what is live, before any schedule', { revision: 5, publish_at: day(1) }, 3],
  ['the schedule before it', { revision: 5, publish_at: day(3) }, 4],
  ['the same as before when it is repeated', { revision: 4, publish_at: day(2) }, 3],
  ['no newer revision that was not in view', { revision: 5, publish_at: day(5) }, 2],
  ['no newer revision that went live meanwhile', { revision: 1 }, 2],
])('a release replaces %s', (_, request, replaced) => {
  expect(replacedBy(request, { live: 3, liveAtOpening: 2, schedules })).toBe(replaced);
});
