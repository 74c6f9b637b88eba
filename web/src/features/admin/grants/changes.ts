/** Grants as a form lists them, and as the merge patch that a change of them is. */
import type { Rank } from '@/api/rights';
import type { Grants } from '@/api/types';

export type GrantRow = [collection: string, role: Rank];

/** `null` removes a grant. */
export type GrantChange = [collection: string, role: Rank | null];

export function rowsOf(grants: Grants): GrantRow[] {
  return Object.entries(grants);
}

export function changesBetween(before: GrantRow[], after: GrantRow[]): GrantChange[] {
  const [old, wanted] = [new Map(before), new Map(after)];
  return [...new Set([...old.keys(), ...wanted.keys()])]
    .filter((name) => old.get(name) !== wanted.get(name))
    .map((name) => [name, wanted.get(name) ?? null]);
}

export function withChanges(rows: GrantRow[], changes: GrantChange[]): GrantRow[] {
  return [...new Map([...rows, ...changes])].filter((row): row is GrantRow => row[1] !== null);
}

/** Those of `theirs` that `mine` would turn into something else. */
export function overruled(theirs: GrantChange[], mine: GrantChange[]): GrantChange[] {
  const wanted = new Map(mine);
  return theirs.filter(([name, role]) => wanted.has(name) && wanted.get(name) !== role);
}
