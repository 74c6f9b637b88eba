import { expect, test } from 'vitest';
import type { Conflict } from '@/api/types';
import { ownRevisionsIn, withColleagues } from './ownConflicts';

const upload = { id: 'job 5', author_id: 'me' };
const history = [
  { revision: 2, author_id: 'me', job: 'job 4', changes: [{ path: '/a' }, { path: '/g/x' }] },
  { revision: 3, author_id: 'them', job: 'job 3', changes: [] },
  { revision: 4, author_id: 'me', job: null, changes: [{ path: '/list' }] },
  { revision: 5, author_id: 'me', job: 'job 6', changes: [] },
];

test.each([
  ["one's earlier file", 'file', 'a.png', 2, false],
  ["one's earlier value", 'config', '/a', 2, false],
  ['a part of that value', 'config', '/a/b', 2, false],
  ['an object of which only a part is own', 'config', '/g', 2, true],
  ["a colleague's file", 'file', 'b.png', 3, true],
  ["an edit in the form, which may build on a colleague's", 'config', '/list', 4, true],
  ["one's later file", 'file', 'c.png', 5, true],
] as const)('a conflict with %s (%s %s, in %d) stays: %s', (_, kind, path, changed_in, stays) => {
  const changed_by_id = history.find(({ revision }) => revision === changed_in)?.author_id;
  const conflicts: Conflict[] = [{ kind, path, changed_in, changed_by_id }];
  const needed = ownRevisionsIn(conflicts, upload);
  const own = history.filter(({ revision }) => needed.includes(revision));
  expect(withColleagues(conflicts, upload, own)).toEqual(stays ? conflicts : []);
});
