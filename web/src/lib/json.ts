/** JSON as the server keeps it. `undefined` stands for an absent value, which is not `null`. */

export type JsonObject = Record<string, unknown>;

// TypeScript's library does not describe source text access yet.
const exactJson = JSON as JSON & {
  rawJSON?: (text: string) => object;
  isRawJSON?: (value: unknown) => boolean;
};

/** Like `JSON.parse`, but an integer too large for a double keeps its digits. */
export function parseJson(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) => {
    const digits = context?.source ?? '';
    const rounded = /^-?\d+$/.test(digits) && !Number.isSafeInteger(value);
    return rounded ? exactJson.rawJSON?.(digits) : value;
  });
}

/** A number as it was typed, with every digit of a large integer. Absent if it is none yet. */
export function parseNumber(typed: string): unknown {
  if (/^-?\d+$/.test(typed)) return parseJson(BigInt(typed).toString());
  return Number.isFinite(Number(typed)) ? Number(typed) : undefined;
}

export function isObject(value: unknown): value is JsonObject {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !exactJson.isRawJSON?.(value)
  );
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

/** The order of keys is no difference. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isObject(a) && isObject(b)) {
    return keysOfBoth(a, b).every((key) => equal(member(a, key), member(b, key)));
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => equal(item, b[index]));
  }
  return JSON.stringify(a) === JSON.stringify(b);
}
