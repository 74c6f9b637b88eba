import { expect, test } from 'vitest';
import { lastSeen } from './uploadBase';

const by = (author: string, revision: number) => ({ author, revision });

test("the base follows one's own revisions, up to a colleague's", () => {
  expect(lastSeen(1, [by('me', 5), by('other', 4), by('me', 3), by('me', 2)], 'me')).toBe(3);
});

test('the base does not step over a revision that is not listed', () => {
  expect(lastSeen(1, [by('me', 4), by('me', 3)], 'me')).toBe(1);
});
