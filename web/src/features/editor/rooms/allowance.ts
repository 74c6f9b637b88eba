/** A theme's `customizable`: the fields and sections that a room may change. */
import { asObject, type JsonObject } from '@/lib/json';
import { ancestors, child, contains, getAt } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';

export const CUSTOMIZABLE = '/customizable';

/** These are about the theme, and no part of its look. */
const NEVER = ['/listing', CUSTOMIZABLE];
/** A schema may refer to itself. */
const MAX_DEPTH = 5;

export function pointersOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

export function isAllowed(pointers: string[], path: string): boolean {
  return pointers.some((pointer) => contains(pointer, path));
}

/** The places one step inside `path`: those that the schema lists, and those that a map has. */
export function placesIn(root: Schema, config: JsonObject, path: string): string[] {
  const schema = root.atPath(path);
  const isOpen = schema.kind === 'map' || schema.takesCssColor;
  const present = isOpen ? Object.keys(asObject(getAt(config, path))) : [];
  const named = pointersOf(config.customizable)
    .flatMap((pointer) => [...ancestors(pointer), pointer])
    .filter((place) => (ancestors(place).at(-1) ?? '') === path);
  if (ancestors(path).length >= MAX_DEPTH) return [...new Set(named)];
  const keys = [...schema.keys, ...schema.suggestedKeys, ...present];
  const listed = keys.map((key) => child(path, key)).filter((place) => !NEVER.includes(place));
  return [...new Set([...listed, ...named])];
}

export function allow(pointers: string[], path: string): string[] {
  return [...pointers.filter((pointer) => !contains(path, pointer)), path];
}

/** A section that loses one of its fields gives way to the rest of them. */
export function forbid(
  pointers: string[],
  path: string,
  inside: (path: string) => string[],
): string[] {
  const without = (pointer: string): string[] => {
    if (contains(path, pointer)) return [];
    return contains(pointer, path) ? inside(pointer).flatMap(without) : [pointer];
  };
  return [...new Set(pointers.flatMap(without))];
}

/** Every single field that a room may change. */
export function allowedFields(root: Schema, config: JsonObject): string[] {
  const pointers = pointersOf(config.customizable);
  const fieldsIn = (path: string): string[] => {
    if (!pointers.some((pointer) => contains(pointer, path) || contains(path, pointer))) return [];
    const places = placesIn(root, config, path);
    if (places.length > 0) return places.flatMap(fieldsIn);
    return ['group', 'map', 'json'].includes(root.atPath(path).kind) ? [] : [path];
  };
  return fieldsIn('');
}
