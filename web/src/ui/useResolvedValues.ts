/** For lists that show single values of the open template, some of which may be linked colours. */
import { linkingSchema, useShades } from '@/api/resolve';
import { useConfigAt } from '@/api/templates';
import { asObject, type JsonObject } from '@/lib/json';
import { hasLinks } from '@/lib/links';
import { place, type Placed } from '@/lib/pointer';
import { NO_SHADES, withShades } from '@/lib/shades';
import { useWorkspace } from './workspace';

export type ResolveValue = (path: string, value: unknown) => unknown;

function useValuesIn(config: JsonObject | undefined): ResolveValue {
  const { shades = NO_SHADES } = useShades(linkingSchema(useWorkspace().template), config);
  return (path, value) => withShades(shades, path, value);
}

/** As they were at a revision. Nothing is loaded unless there is a link among `values`. */
export function useValuesAt(revision: number, values: unknown[]): ResolveValue {
  const isNeeded = hasLinks(values);
  const { data } = useConfigAt(useWorkspace().template.id, revision, isNeeded);
  return useValuesIn(isNeeded ? data : undefined);
}

type Side = 'base' | 'theirs' | 'yours';
type Conflicting = { path: string } & Partial<Record<Side, unknown>>;

function useSide(conflicts: Conflicting[], side: Side): ResolveValue {
  const { config } = useWorkspace().template;
  const values: Placed[] = conflicts.map((each) => ({ path: each.path, value: each[side] }));
  return useValuesIn(hasLinks(values) ? place(asObject(config), values) : undefined);
}

/** As each side of these conflicts would be in the template as it is now. */
export function useSides(conflicts: Conflicting[]): Record<Side, ResolveValue> {
  return {
    base: useSide(conflicts, 'base'),
    theirs: useSide(conflicts, 'theirs'),
    yours: useSide(conflicts, 'yours'),
  };
}
