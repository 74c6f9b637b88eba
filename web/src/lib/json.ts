/** JSON as the server keeps it. `undefined` stands for an absent value, which is not `null`. */

import { ExactNumber } from './numbers';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof ExactNumber)
  );
}

/** An object that keeps its keys in this order. A plain one would sort those that are numbers. */
export function objectOf(members: Map<string, unknown>): JsonObject {
  const [object, keys] = [Object.fromEntries(members), [...members.keys()]];
  const isInOrder = Object.keys(object).every((key, index) => key === keys[index]);
  return isInOrder ? object : new Proxy(object, { ownKeys: () => keys });
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** An object's own member: a key such as `constructor` is data like any other. */
export function member(value: unknown, key: string): unknown {
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function keysOfBoth(first: JsonObject, second: JsonObject): string[] {
  return [...new Set([...Object.keys(first), ...Object.keys(second)])];
}

/** Lays one value over another, member by member where both are objects. */
export function overlay(under: unknown, over: unknown): unknown {
  if (!isObject(under) || !isObject(over)) return over ?? under;
  const keys = keysOfBoth(under, over);
  return Object.fromEntries(
    keys.map((key) => [key, overlay(member(under, key), member(over, key))]),
  );
}

/** The order of keys is no difference. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isObject(a) && isObject(b)) {
    return keysOfBoth(a, b).every((key) => equal(member(a, key), member(b, key)));
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => equal(item, b[index]));
  }
  return a instanceof ExactNumber && b instanceof ExactNumber && a.literal === b.literal;
}
