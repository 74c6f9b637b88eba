import { asObject, member } from '@/lib/json';
import { child } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';

/** A schema may refer to itself, and so have no end. */
const MAX_PATHS = 5000;
const MAX_DEPTH = 6;

/** Every field and group that the schema lists or the config has, the outer ones first. */
export function fieldPaths(schema: Schema, config: unknown): string[] {
  const places = [{ path: '', schema, value: config, depth: 0 }];
  for (const { path, schema, value, depth } of places) {
    if (places.length > MAX_PATHS || depth === MAX_DEPTH) break;
    for (const key of new Set([...schema.keys, ...Object.keys(asObject(value))])) {
      places.push({
        path: child(path, key),
        schema: schema.at(key),
        value: member(value, key),
        depth: depth + 1,
      });
    }
  }
  return places.slice(1).map(({ path }) => path);
}
