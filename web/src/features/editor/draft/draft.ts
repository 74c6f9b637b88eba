/**
 * What the operator has typed and the server does not have yet, as pure functions.
 *
 * Each edit remembers the value that it replaces, as the operator saw it. An edit is sent only
 * against a revision that still has that value, so a live update can raise a conflict but never
 * hide one. The server's merge covers whatever comes after that revision.
 */
import type { FieldError } from '@/api/types';
import { asObject, equal, isObject, type JsonObject } from '@/lib/json';
import { isBrokenLink } from '@/lib/links';
import { ancestors, contains, diff, getAt, overlaps, place, type Placed } from '@/lib/pointer';

export interface Head {
  revision: number;
  config: JsonObject;
}

export function headOf({ revision, config }: { revision: number; config: unknown }): Head {
  return { revision, config: asObject(config) };
}

export interface Edit extends Placed {
  seen?: unknown;
  /** Why the server refused the value. */
  error?: FieldError;
}

export type PatchStep =
  { op: 'add'; path: string; value: unknown } | { op: 'remove'; path: string };

/** A request whose outcome is not known yet. It is repeated unchanged until it is. */
export interface Save {
  key: string;
  base: number;
  patch: PatchStep[];
  edits: Placed[];
}

interface Pin extends Placed {
  /**
   * What was seen at each place where typing has come to equal a colleague's value. It may only
   * be passing through that value.
   */
  passed?: Placed[];
}

export interface Draft {
  head: Head;
  /** None lies inside another. */
  edits: Edit[];
  /** The field with the cursor in it, which live updates leave alone. */
  pin?: Pin;
  save?: Save;
  /** Text in the JSON view that is not a JSON object yet. */
  unparsed?: string;
}

export interface Clash {
  path: string;
  base: unknown;
  theirs: unknown;
  yours: unknown;
}

/** The newest config with the operator's edits, for the preview. */
export function merged({ head, edits }: Draft): JsonObject {
  return place(head.config, edits);
}

/** What the inputs show. */
export function shown({ head, pin, edits }: Draft): JsonObject {
  return place(head.config, pin ? [pin, ...edits] : edits);
}

/** What the inputs would show without the operator's edits. */
function seen(draft: Draft): JsonObject {
  const replaced = [...(draft.pin?.passed ?? []), ...draft.edits.map(replacedBy)];
  const config = shown({ ...draft, edits: replaced });
  // A plain value that stands where an edit needs an object is hidden by that edit.
  const hidden = draft.edits.flatMap(({ path, value }) =>
    value === undefined ? [] : (plainValueAround(config, path) ?? []),
  );
  const emptyObjects = hidden.map((path) => ({ path, value: {} }));
  return place(config, emptyObjects);
}

/** The place around `path` that holds something other than an object, if one does. */
function plainValueAround(config: JsonObject, path: string): string | undefined {
  return ancestors(path).find((outer) => {
    const value = getAt(config, outer);
    return value !== undefined && !isObject(value);
  });
}

function replacedBy({ path, seen }: Edit): Placed {
  return { path, value: seen };
}

export function isClean({ edits, save, unparsed }: Draft): boolean {
  return edits.length === 0 && !save && unparsed === undefined;
}

/** Whether the pin is keeping a colleague's newer value out of an unedited field. */
export function isBehind({ head, pin, edits }: Draft, path: string): boolean {
  const isEdited = edits.some((edit) => overlaps(edit.path, path));
  return pin?.path === path && !isEdited && !equal(pin.value, getAt(head.config, path));
}

function isInFlight({ save }: Draft, path: string): boolean {
  return save?.edits.some((sent) => overlaps(sent.path, path)) ?? false;
}

/** The pin follows the operator's own changes, and nobody else's. */
function movePin(pin: Pin | undefined, changes: Placed[], passed: Placed[] = []): Pin | undefined {
  if (!pin) return undefined;
  const stands = ({ path }: Placed): boolean => !changes.some((it) => overlaps(it.path, path));
  return {
    path: pin.path,
    value: getAt(place({}, [pin, ...changes]), pin.path),
    passed: [
      ...(pin.passed ?? []).filter(stands),
      ...passed.filter(({ path }) => contains(pin.path, path)),
    ],
  };
}

/** Drops the edits that agree with the server. */
export function settle(draft: Draft): Draft {
  const agrees = ({ path, value }: Edit): boolean =>
    !isInFlight(draft, path) && equal(value, getAt(draft.head.config, path));
  const done = new Set(draft.edits.filter(agrees));
  const edits = draft.edits.filter((edit) => !done.has(edit));
  const passed = [...done].filter(({ value, seen }) => !equal(value, seen)).map(replacedBy);
  return { ...draft, edits, pin: movePin(draft.pin, [...done], passed) };
}

/**
 * Gives the refused edits another try, if they or their errors are around one of `paths`. A broken
 * link may be mended from anywhere.
 */
export function forgetErrors(draft: Draft, paths: string[]): Draft {
  const isNear = (place: string): boolean => paths.some((path) => overlaps(place, path));
  const stands = (error: FieldError, path: string): boolean =>
    !isNear(error.path) && !isNear(path) && !isBrokenLink(error.rule);
  const edits = draft.edits.map(({ error, ...edit }) =>
    error && stands(error, edit.path) ? { ...edit, error } : edit,
  );
  return { ...draft, edits };
}

export function setValues(draft: Draft, changes: Placed[]): Draft {
  const [before, after] = [seen(draft), place(shown(draft), changes)];
  const changed = changes.map(({ path }) => path);
  // A rule that spans fields, such as `required`, may be met by a change to another of them.
  const earlier = new Map(forgetErrors(draft, changed).edits.map((edit) => [edit.path, edit]));
  const paths = new Set([...earlier.keys(), ...changed]);
  const edits = [...paths]
    .filter((path) => !ancestors(path).some((outer) => paths.has(outer)))
    .map((path) => ({
      ...earlier.get(path),
      path,
      value: getAt(after, path),
      seen: getAt(before, path),
    }));
  return settle({ ...draft, edits });
}

/** Takes a whole config from the JSON view, as an edit to each value that differs. */
export function setConfig(draft: Draft, config: JsonObject): Draft {
  const changes = diff(shown(draft), config).map(({ path, after }) => ({ path, value: after }));
  return setValues({ ...draft, unparsed: undefined }, changes);
}

/** Unparsed text keeps its pin, since it is still to be compared with what it began as. */
export function pinField(draft: Draft, path: string | undefined): Draft {
  if (draft.unparsed !== undefined || draft.pin?.path === path) return draft;
  if (path === undefined) return { ...draft, pin: undefined };
  // When text parses again, the pin narrows to a field that the cursor never left.
  const passed = draft.pin?.passed?.filter((it) => contains(path, it.path));
  const config = draft.pin?.path === '' ? draft.pin.value : draft.head.config;
  return { ...draft, pin: { path, value: getAt(config, path), passed } };
}

/** Replies and events may come in any order, so an older head is ignored. */
export function receive(draft: Draft, head: Head): Draft {
  return head.revision > draft.head.revision ? settle({ ...draft, head }) : draft;
}

/** Where a colleague's change stands in an edit's way, if one does. */
function clashPath(draft: Draft, edit: Edit): string | undefined {
  const { config } = draft.head;
  const blocked = plainValueAround(config, edit.path);
  if (blocked === undefined && equal(getAt(config, edit.path), edit.seen)) return undefined;
  // While an edit is in flight, the change in its field may be that very edit.
  return isInFlight(draft, edit.path) ? undefined : (blocked ?? edit.path);
}

export function clashes(draft: Draft): Clash[] {
  const paths = new Set(draft.edits.flatMap((edit) => clashPath(draft, edit) ?? []));
  const [base, yours] = [seen(draft), shown(draft)];
  return [...paths].map((path) => ({
    path,
    base: getAt(base, path),
    theirs: getAt(draft.head.config, path),
    yours: getAt(yours, path),
  }));
}

/** Settles a clash as it was shown. If theirs has changed again since, keeping yours clashes anew. */
export function resolve(draft: Draft, clash: Clash, keep: 'theirs' | 'yours'): Draft {
  const { path, theirs, yours } = clash;
  const others = draft.edits.filter((edit) => !contains(path, edit.path));
  const edits = keep === 'yours' ? [...others, { path, value: yours, seen: theirs }] : others;
  // Unparsed text still spells out yours, which must not count as a new edit once it parses.
  const value = keep === 'theirs' && draft.unparsed !== undefined ? yours : theirs;
  return settle({ ...draft, edits, pin: movePin(draft.pin, [{ path, value }]) });
}

/** Edits with neither an error nor a clash. The others do not keep them waiting. */
function readyEdits(draft: Draft): Edit[] {
  return draft.edits.filter((edit) => !edit.error && !clashPath(draft, edit));
}

export function hasWork(draft: Draft): boolean {
  return draft.save !== undefined || readyEdits(draft).length > 0;
}

/** What is already on its way cannot be called back. Who is shut out can only stop repeating it. */
export function discard({ head, save }: Draft, isShutOut: boolean): Draft {
  return { head, save: isShutOut ? undefined : save, edits: [] };
}

/** Sends every edit that is ready, or only those `within` a path. */
export function beginSave(draft: Draft, key: string, within = ''): Draft {
  const edits = readyEdits(draft)
    .filter(({ path }) => contains(within, path))
    .map(({ path, value }) => ({ path, value }));
  if (draft.save || edits.length === 0) return draft;
  const { revision, config } = draft.head;
  // A JSON Patch, because a merge patch cannot set a null.
  const patch = diff(config, place(config, edits)).map(({ path, after }): PatchStep =>
    after === undefined ? { op: 'remove', path } : { op: 'add', path, value: after },
  );
  return { ...draft, save: { key, base: revision, patch, edits } };
}

/** What was sent becomes what was seen, so typing that went on meanwhile follows from it. */
export function finishSave(draft: Draft, head: Head, sent = draft.save?.edits ?? []): Draft {
  const known = place(seen(draft), sent);
  const edits = draft.edits
    .map((edit) => ({ ...edit, seen: getAt(known, edit.path) }))
    .filter(({ path, value, seen }) => !(isInFlight(draft, path) && equal(value, seen)));
  const pin = movePin(draft.pin, sent);
  return settle({ ...receive(draft, head), edits, pin, save: undefined });
}

export type Obstacle = 'unsavedTyping' | 'unseenChange';

/** What would be lost if the server replaced the values at `paths`, which the operator saw in `asSeen`. */
export function obstacleAt(
  draft: Draft,
  paths: string[],
  asSeen: JsonObject,
): Obstacle | undefined {
  const isTypedIn = (path: string): boolean =>
    draft.edits.some((edit) => overlaps(edit.path, path));
  if (draft.save || draft.unparsed !== undefined || paths.some(isTypedIn)) return 'unsavedTyping';
  const isAsSeen = (path: string): boolean =>
    equal(getAt(asSeen, path), getAt(draft.head.config, path));
  return paths.every(isAsSeen) ? undefined : 'unseenChange';
}

/** The save wrote nothing. Each error goes to the edit at its key, unless that has changed. */
export function refuseSave(draft: Draft, errors = new Map<string, FieldError>()): Draft {
  const edits = draft.edits.map((edit) => {
    const asSent = draft.save?.edits.some(
      ({ path, value }) => path === edit.path && equal(value, edit.value),
    );
    const error = errors.get(edit.path);
    return asSent && error ? { ...edit, error } : edit;
  });
  return settle({ ...draft, edits, save: undefined });
}
