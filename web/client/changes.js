// A merge patch as a list of the fields that it sets. `null` and absent are the same here.

/** @typedef {{ keys: string[], value: unknown }} Change */

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param {unknown} patch @param {string[]} keys @returns {Change[]} */
export function changesIn(patch, keys = []) {
  if (!isObject(patch)) return patch === undefined ? [] : [{ keys, value: patch }];
  return Object.entries(patch).flatMap(([key, value]) => changesIn(value, [...keys, key]));
}

/** A copy, in which a removal is a `null`. @template T @param {T} tree @param {Change[]} changes */
export function withChanges(tree, changes) {
  return /** @type {T} */ (changes.reduce(withChange, /** @type {unknown} */ (tree)));
}

/** @param {unknown} tree @param {Change} change @returns {unknown} */
function withChange(tree, { keys: [key, ...keys], value }) {
  if (key === undefined) return value;
  const parent = isObject(tree) ? tree : {};
  return { ...parent, [key]: withChange(valueAt(parent, [key]), { keys, value }) };
}

/** The value there, or the one that stands in its way. @param {unknown} tree @param {string[]} keys */
export function valueAt(tree, keys) {
  for (const key of keys) if (isObject(tree)) tree = Object.hasOwn(tree, key) ? tree[key] : null;
  return tree;
}

/** @param {unknown} tree */
export const fieldsIn = (tree) => changesIn(tree).filter(({ value }) => value !== null);

/** @param {unknown} one @param {unknown} other */
export function isSameValue(one, other) {
  const [first, second] = [one, other].map((tree) =>
    fieldsIn(tree).map((field) => JSON.stringify(field)),
  );
  return first?.sort().join() === second?.sort().join();
}

/** Whether `later` leaves nothing of `earlier`. @param {Change} later @param {Change} earlier */
export const covers = (later, earlier) => later.keys.every((key, at) => key === earlier.keys[at]);

/** @param {Change} change */
export const pointerTo = ({ keys }) =>
  keys.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
