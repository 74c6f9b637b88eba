/** Colours that depend on others: a reference such as `{colors.accent}`, or `auto`. */
import { asObject, isObject, overlay, type JsonObject } from './json';
import { child, contains, keysOf } from './pointer';

export type Mode = 'light' | 'dark';

export const AUTO = 'auto';
export const DARK = '/dark';

export function withoutDark(path: string): string {
  return contains(DARK, path) ? path.slice(DARK.length) : path;
}

export function modeOf(path: string): Mode {
  return contains(DARK, path) ? 'dark' : 'light';
}

/** The values that apply in one mode, each at its light path. */
export function inMode({ dark, ...light }: JsonObject, mode: Mode): JsonObject {
  return mode === 'dark' ? asObject(overlay(light, asObject(dark))) : light;
}

/** The JSON Pointer that a value refers to, if it is a reference. */
export function targetOf(value: unknown): string | undefined {
  const dotted = typeof value === 'string' ? /^\{([^{}]+)\}$/.exec(value)?.[1] : undefined;
  return dotted?.split('.').reduce(child, '');
}

/** Nothing for a path that no reference can spell, because a name in it has a dot or a brace. */
export function referenceTo(path: string): string | undefined {
  const reference = `{${keysOf(path).join('.')}}`;
  return targetOf(reference) === path ? reference : undefined;
}

export function isAuto(value: unknown): boolean {
  return typeof value === 'string' && value.toLowerCase() === AUTO;
}

export function isLink(value: unknown): boolean {
  return isAuto(value) || targetOf(value) !== undefined;
}

/** Whether the server refused a value by this rule because of the colours that it depends on. */
export function isBrokenLink(rule: string | null | undefined): boolean {
  return rule === 'missing_color' || rule === 'color_cycle';
}

const isContainer = (value: unknown): value is object => isObject(value) || Array.isArray(value);

export function hasLinks(value: unknown): boolean {
  return isContainer(value) ? Object.values(value).some(hasLinks) : isLink(value);
}

/** Every string in a document, by its path. An item of a list has its index in the path. */
export function stringsIn(
  value: unknown,
  path = '',
  found = new Map<string, string>(),
): Map<string, string> {
  if (typeof value === 'string') found.set(path, value);
  else if (isContainer(value))
    for (const [key, inner] of Object.entries(value)) stringsIn(inner, child(path, key), found);
  return found;
}
