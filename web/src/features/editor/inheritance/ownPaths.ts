/** Which of a variant's values are its own, as pure functions. */
import type { Template } from '@/api/types';
import { isFieldPath } from '@/api/variants';
import { contains, diff, getAt, overlaps } from '@/lib/pointer';
import type { Origin } from '@/ui/inheritance';
import type { Draft } from '../draft/draft';

/**
 * Those that the server lists, and those that it is about to: what is typed, and what has been
 * saved since `template` was loaded.
 */
export function ownPaths(template: Template, { head, edits }: Draft): string[] {
  if (!template.parent) return [];
  const saved = head.revision > template.revision ? diff(template.config, head.config) : [];
  const coming = [...saved, ...edits].map(({ path }) => path);
  return [...new Set([...template.parent.own.filter(isFieldPath), ...coming])];
}

export function originAt(path: string, own: string[], values: unknown, parent: unknown): Origin {
  if (!own.some((owned) => overlaps(owned, path))) return 'inherited';
  if (!own.some((owned) => contains(owned, path))) return 'partlyOwn';
  const isRemoved = getAt(values, path) === undefined && getAt(parent, path) !== undefined;
  return isRemoved ? 'removed' : 'own';
}

/** In a section that is own as a whole, a field that neither side has can only be reset with it. */
export function canReset(path: string, own: string[], values: unknown, parent: unknown): boolean {
  if (own.some((owned) => contains(path, owned))) return true;
  const isInEither = [values, parent].some((config) => getAt(config, path) !== undefined);
  return isInEither && own.some((owned) => contains(owned, path));
}
