/** What two templates differ in, and what one would be with some of the other's, as pure functions. */
import type { Asset, Template } from '@/api/types';
import { isFieldPath } from '@/api/variants';
import { asObject, type JsonObject } from '@/lib/json';
import { diff, getAt, leafChanges, place, type Placed } from '@/lib/pointer';

export interface Contents {
  config: unknown;
  assets: Pick<Asset, 'path' | 'sha256'>[];
}

/** The fields, and then the files. */
export function differingPaths(a: Contents, b: Contents): string[] {
  const fields = diff(a.config, b.config).flatMap(leafChanges);
  const [inA, inB] = [a, b].map(({ assets }) => new Map(assets.map((it) => [it.path, it.sha256])));
  const files = new Set([...a.assets, ...b.assets].map(({ path }) => path));
  return [
    ...fields.map(({ path }) => path),
    ...[...files].filter((path) => inA?.get(path) !== inB?.get(path)),
  ];
}

/** A variant's config once what an update changes has the parent's values, around its own. */
export function updatedConfig(
  variant: Template,
  parent: JsonObject,
  changed: string[],
): JsonObject {
  const valuesIn = (config: unknown, paths: string[]): Placed[] =>
    paths.filter(isFieldPath).map((path) => ({ path, value: getAt(config, path) }));
  const own = valuesIn(variant.config, variant.parent?.own ?? []);
  return place(asObject(variant.config), [...valuesIn(parent, changed), ...own]);
}
