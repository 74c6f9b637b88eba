/**
 * Whether an upload may touch what colleagues have saved behind the operator's back, as pure
 * functions. In doubt it may: the server then compares, by its own rules.
 */
import { equal, type JsonObject } from '@/lib/json';
import { diff, getAt, keysOf, leafChanges, overlaps, place, type Change } from '@/lib/pointer';
import { assetPathOf, folderOf } from '@/lib/values';
import { placesOf } from './contents';

export interface State {
  config: JsonObject;
  /** Each file's hash, by path. */
  files: Map<string, string>;
}

export function mayReplaceUnseen(paths: string[], seen: State, now: State): boolean {
  const places = new Set(paths.flatMap(placesOf));
  return [...seen.files.keys(), ...now.files.keys()].some(
    (path) => seen.files.get(path) !== now.files.get(path) && places.has(path.toLowerCase()),
  );
}

/** A file is bound only to a field that it is named after: `icons/send.png`, `background.png`. */
export function mayBindUnseen(paths: string[], seen: State, now: State): boolean {
  const wholePaths = paths.join('\n').toLowerCase();
  const names = paths
    .map((path) => path.slice(folderOf(path).length))
    .join('\n')
    .toLowerCase();
  return diff(seen.config, now.config)
    .flatMap(leafChanges)
    .filter(({ before, after }) => assetPathOf(before) ?? assetPathOf(after))
    .some(({ path }) => {
      const [group = '', key = group] = keysOf(path.toLowerCase()).slice(-2);
      return wholePaths.includes(key) || names.includes(group);
    });
}

export function maySetUnseenTokens(paths: string[], seen: State, now: State): boolean {
  const differs = (at: string): boolean => !equal(getAt(seen.config, at), getAt(now.config, at));
  return (
    paths.some((path) => /\.tokens\.json$/i.test(path)) && ['/tokens', '/dark/tokens'].some(differs)
  );
}

/** Two new objects in one place do not clash unless their values do. */
function changesBetween(before: JsonObject, after: JsonObject): Change[] {
  return diff(before, after).flatMap((change) =>
    change.before === undefined ? leafChanges(change) : change,
  );
}

/** Makes what a `theme.json` changes in the config that was seen to today's, unless they clash. */
export function rebaseConfig(yours: JsonObject, seen: State, now: State): JsonObject | undefined {
  const theirs = changesBetween(seen.config, now.config);
  const changes = changesBetween(seen.config, yours).map(({ path, after }) => ({
    path,
    value: after,
  }));
  const clashes = changes.some(
    ({ path, value }) =>
      theirs.some((change) => overlaps(change.path, path)) &&
      !equal(value, getAt(now.config, path)),
  );
  return clashes ? undefined : place(now.config, changes);
}
