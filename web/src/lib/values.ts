/** The strings in a config that mean more than text. */
import { isObject } from './json';

export const ASSET_PREFIX = 'asset:';

export function isColor(value: unknown): value is `#${string}` {
  return typeof value === 'string' && /^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.test(value);
}

/** The file that a value names, if it names one. */
export function assetPathOf(value: unknown): string | undefined {
  const named = typeof value === 'string' && value.startsWith(ASSET_PREFIX);
  return named ? value.slice(ASSET_PREFIX.length) : undefined;
}

/** With its last slash. Empty for a file at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** The distinct colours anywhere in a document, in order of appearance. */
export function colorsIn(value: unknown): string[] {
  if (isColor(value)) return [value.toUpperCase()];
  const inside = isObject(value) || Array.isArray(value) ? Object.values(value) : [];
  return [...new Set(inside.flatMap(colorsIn))];
}
