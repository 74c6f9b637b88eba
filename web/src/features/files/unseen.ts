/**
 * Compares an upload with what colleagues have saved behind the operator's back, as pure functions.
 * The operator has seen the template as the Files page opened on it, and their own changes since.
 */
import type { Conflict } from '@/api/types';
import { equal, type JsonObject } from '@/lib/json';
import { diff, getAt, leafChanges, overlaps, place, type Change } from '@/lib/pointer';
import { ASSET_PREFIX } from '@/lib/values';
import { slotOf } from './layout';

export interface State {
  config: JsonObject;
  /** Each file's hash, by path. */
  files: Map<string, string>;
}

/** Two new objects in one place do not clash unless their values do. */
function changesBetween(before: JsonObject, after: JsonObject): Change[] {
  return diff(before, after).flatMap((change) =>
    change.before === undefined ? leafChanges(change) : change,
  );
}

function fieldConflict(path: string, seen: State, now: State, yours: unknown): Conflict[] {
  const [base, theirs] = [getAt(seen.config, path), getAt(now.config, path)];
  return equal(base, theirs) || equal(theirs, yours)
    ? []
    : [{ kind: 'config', path, base, theirs, yours }];
}

/** What a file at `path` would overwrite unseen: that file, or the field that it `binds` to. */
export function fileConflicts(path: string, binds: boolean, seen: State, now: State): Conflict[] {
  const [base, theirs] = [seen.files.get(path), now.files.get(path)];
  if (base !== theirs) return [{ kind: 'file', path, base, theirs, yours: path }];
  const slot = binds ? slotOf(path) : undefined;
  return slot ? fieldConflict(slot, seen, now, ASSET_PREFIX + path) : [];
}

export interface Rebased {
  conflicts: Conflict[];
  /** The config to send, by whose values win in the conflicts. */
  config: Record<'theirs' | 'yours', JsonObject>;
}

/** Makes what a `theme.json` changes in the config that was seen, to the config as it is now. */
export function rebaseConfig(yours: JsonObject, seen: State, now: State): Rebased {
  const theirs = changesBetween(seen.config, now.config);
  const changes = changesBetween(seen.config, yours).map(({ path, after }) => {
    // One of them may have changed an object, and the other a value inside it.
    const outer = theirs.find((change) => overlaps(change.path, path))?.path;
    const at = outer !== undefined && outer.length < path.length ? outer : path;
    const conflicts = outer === undefined ? [] : fieldConflict(at, seen, now, getAt(yours, at));
    return conflicts.length > 0
      ? { path: at, value: getAt(yours, at), conflicts }
      : { path, value: after, conflicts };
  });
  const conflicts = new Map(
    changes.flatMap(({ conflicts }) => conflicts).map((each) => [each.path, each]),
  );
  const uncontested = changes.filter(({ conflicts }) => conflicts.length === 0);
  return {
    conflicts: [...conflicts.values()],
    config: { theirs: place(now.config, uncontested), yours: place(now.config, changes) },
  };
}
