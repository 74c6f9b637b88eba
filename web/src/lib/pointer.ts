/** JSON Pointers that step through objects only, since the server merges an array as one value. */
import { asObject, equal, isObject, keysOfBoth, member, objectOf, type JsonObject } from './json';

export interface Change {
  path: string;
  before?: unknown;
  after?: unknown;
}

/** An absent `value` is a removal. */
export interface Placed {
  path: string;
  value?: unknown;
}

type Members = Map<string, unknown>;

export function child(path: string, key: string): string {
  return `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

export function keysOf(path: string): string[] {
  const steps = path.split('/').slice(1);
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Whether `inner` is `outer` or lies inside it. */
export function contains(outer: string, inner: string): boolean {
  return inner.startsWith(outer) && (inner[outer.length] ?? '/') === '/';
}

export function overlaps(a: string, b: string): boolean {
  return contains(a, b) || contains(b, a);
}

/** The places around `path`, outermost first, without the root. */
export function ancestors(path: string): string[] {
  const steps = path.split('/');
  return steps.slice(2).map((_, index) => steps.slice(0, index + 2).join('/'));
}

export function getAt(document: unknown, path: string): unknown {
  return keysOf(path).reduce(member, document);
}

/** A copy with each value in its place, making objects on the way. Untouched parts are shared. */
export function place(document: JsonObject, values: Placed[]): JsonObject {
  // An object is opened as a map once, however many values go into it, and closed at the end.
  const put = (target: unknown, [key, ...rest]: string[], value: unknown): unknown => {
    if (key === undefined) return value;
    const isOpen = target instanceof Map;
    if (value === undefined && !isOpen && !isObject(target)) return target;
    const members = (isOpen ? target : new Map(Object.entries(asObject(target)))) as Members;
    const inner = put(members.get(key), rest, value);
    if (inner === undefined) members.delete(key);
    else members.set(key, inner);
    return members;
  };
  const close = (value: unknown): unknown =>
    value instanceof Map
      ? objectOf(new Map([...(value as Members)].map(([key, inner]) => [key, close(inner)])))
      : value;
  const opened = values.reduce<unknown>(
    (result, { path, value }) => put(result, keysOf(path), value),
    document,
  );
  return asObject(close(opened));
}

/** The smallest changes that turn `before` into `after`. */
export function diff(before: unknown, after: unknown, path = ''): Change[] {
  if (isObject(before) && isObject(after)) {
    return keysOfBoth(after, before).flatMap((key) =>
      diff(member(before, key), member(after, key), child(path, key)),
    );
  }
  return equal(before, after) ? [] : [{ path, before, after }];
}

/** Splits the addition or removal of a whole object into a change for each value in it. */
export function leafChanges(change: Change): Change[] {
  const { path, before = {}, after = {} } = change;
  if (!isObject(before) || !isObject(after)) return [change];
  const leaves = diff(before, after, path).flatMap(leafChanges);
  return leaves.length > 0 ? leaves : [change];
}
