/** Reads as much of a JSON Schema as a form needs. The server does the validating. */
import { asObject, isObject, member, type JsonObject } from './json';
import { getAt, keysOf } from './pointer';
import { ASSET_PREFIX } from './values';

export type FieldKind =
  'color' | 'colors' | 'asset' | 'number' | 'text' | 'choice' | 'switch' | 'group' | 'map' | 'json';

const MAX_REFERENCES = 16;

const stringOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

export class Schema {
  readonly #node: JsonObject;
  readonly #root: unknown;

  /** Follows local `$ref`s. What stands beside one wins over what it points at. */
  constructor(node: unknown, root = node) {
    let resolved = asObject(node);
    for (let count = 0; count < MAX_REFERENCES && stringOf(resolved.$ref); count++) {
      const { $ref, ...own } = resolved;
      resolved = { ...asObject(getAt(root, String($ref).slice(1))), ...own };
    }
    this.#node = resolved;
    this.#root = root;
  }

  get title(): string | undefined {
    return stringOf(this.#node.title);
  }

  get description(): string | undefined {
    return stringOf(this.#node.description);
  }

  get kind(): FieldKind {
    const { type, pattern, format, additionalProperties, items } = this.#node;
    if (this.choices.length > 0) return 'choice';
    if (type === 'boolean') return 'switch';
    if (type === 'number' || type === 'integer') return 'number';
    if (type === 'string') {
      if (stringOf(pattern)?.startsWith(`^${ASSET_PREFIX}`)) return 'asset';
      return format === 'color' || stringOf(pattern)?.startsWith('^#') ? 'color' : 'text';
    }
    if (type === 'array') {
      const item = new Schema(items, this.#root);
      return item.#node.type === 'string' && item.kind === 'color' ? 'colors' : 'json';
    }
    if (this.keys.length > 0) return 'group';
    return isObject(additionalProperties) ? 'map' : 'json';
  }

  get keys(): string[] {
    return Object.keys(asObject(this.#node.properties));
  }

  /** Keys that a map offers before they have a value. */
  get suggestedKeys(): string[] {
    return this.#strings(member(this.#node.propertyNames, 'examples'));
  }

  get choices(): string[] {
    return this.#strings(this.#node.enum);
  }

  get isInteger(): boolean {
    return this.#node.type === 'integer';
  }

  limit(name: 'minimum' | 'maximum' | 'minItems' | 'maxItems'): number | undefined {
    const value = this.#node[name];
    return typeof value === 'number' ? value : undefined;
  }

  at(key: string): Schema {
    const { properties, additionalProperties, items } = this.#node;
    return new Schema(member(properties, key) ?? items ?? additionalProperties, this.#root);
  }

  /** The title of each step of `path`, or its key where it has none. */
  trail(path: string): { key: string; title?: string }[] {
    const [key] = keysOf(path);
    if (key === undefined) return [];
    const next = this.at(key);
    const title = this.keys.includes(key) ? next.title : undefined;
    return [{ key, title }, ...next.trail(path.replace(/^\/[^/]*/, ''))];
  }

  #strings(list: unknown): string[] {
    return Array.isArray(list) && list.every((item) => typeof item === 'string') ? list : [];
  }
}
