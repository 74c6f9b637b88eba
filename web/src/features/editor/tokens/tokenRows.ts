/** Nested tokens as one flat list, each under the dotted name by which it is referred to. */
import { isObject } from '@/lib/json';
import { stringsIn } from '@/lib/links';
import { ancestors, child, getAt, keysOf } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';

export const TOKENS = '/tokens';

/** The paths, within the section, of the tokens of any of `sections`. */
export function tokenPaths(...sections: unknown[]): string[] {
  return [...new Set(sections.flatMap((section) => [...stringsIn(section).keys()]))];
}

export function tokenName(path: string): string {
  return keysOf(path).join('.');
}

export type NameFault = 'badTokenName' | 'tokenNameTaken';

/** Where a new token would go. It may replace neither a token nor a group. */
export function readTokenName(
  typed: string,
  schema: Schema,
  sections: unknown[],
): { path: string; fault?: NameFault } {
  const keys = typed.split('.').map((key) => key.trim());
  const path = keys.reduce(child, '');
  if (!keys.every((key) => key !== '' && schema.takesKey(key)))
    return { path, fault: 'badTokenName' };
  const isInTheWay = (section: unknown): boolean =>
    getAt(section, path) !== undefined ||
    ancestors(path).some((outer) => !isObject(getAt(section, outer) ?? {}));
  return { path, fault: sections.some(isInTheWay) ? 'tokenNameTaken' : undefined };
}
