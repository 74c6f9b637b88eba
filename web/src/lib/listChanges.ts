/** The lists of a chat room that are sets, where only what came and what went is worth reading. */
import type { Change } from './pointer';

const SETS = ['/customizable', '/listing/tags'];

/** A change for each item that left or joined such a list. Any other change stays whole. */
export function itemChanges(change: Change): Change[] {
  const { path, before = [], after = [] } = change;
  if (!SETS.includes(path) || !Array.isArray(before) || !Array.isArray(after)) return [change];
  const missing = (items: unknown[], from: unknown[]): unknown[] =>
    items.filter((item) => !from.includes(item));
  const items = [
    ...missing(before, after).map((item) => ({ path, before: item })),
    ...missing(after, before).map((item) => ({ path, after: item })),
  ];
  return items.length > 0 ? items : [change];
}
