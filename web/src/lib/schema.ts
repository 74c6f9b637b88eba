/** Reads as much of a JSON Schema as a form needs. The server does the validating. */
import { asObject, isObject, member, objectOf, type JsonObject } from './json';
import { numberOf } from './numbers';
import { getAt, keysOf } from './pointer';
import { ASSET_PREFIX } from './values';

export type FieldKind =
  'color' | 'colors' | 'asset' | 'number' | 'text' | 'choice' | 'switch' | 'group' | 'map' | 'json';

const MAX_REFERENCES = 16;
const MAX_START_DEPTH = 8;

const stringOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

const firstOf = (list: unknown): unknown => (Array.isArray(list) ? list[0] : undefined);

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
    // A token is a colour or a group of them.
    if (Array.isArray(type) && this.takesCssColor) return 'color';
    if (type === 'string') {
      if (stringOf(pattern)?.startsWith(`^${ASSET_PREFIX}`)) return 'asset';
      if (this.takesCssColor) return 'color';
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

  get takesCssColor(): boolean {
    return this.#node['x-css-color'] === true;
  }

  /** For the colour of a text, which may be `auto`: the fields that it may lie on. */
  get fills(): string[] | undefined {
    const fills = this.#node['x-text-on'];
    return fills === undefined ? undefined : this.#strings(fills);
  }

  /** Whether it is the colour of an icon, which needs less contrast than a text. */
  get isIcon(): boolean {
    return this.#node['x-icon'] === true;
  }

  /** Whether a map may have a member of this name. */
  takesKey(key: string): boolean {
    return new Schema(this.#node.propertyNames, this.#root).fitsPattern(key);
  }

  limit(name: 'minimum' | 'maximum' | 'minItems' | 'maxItems'): number | undefined {
    return numberOf(this.#node[name]);
  }

  get pattern(): string | undefined {
    return stringOf(this.#node.pattern);
  }

  /** Whether the pattern lets `text` through. One that the browser cannot read is left to the server. */
  fitsPattern(text: string): boolean {
    try {
      return new RegExp(this.pattern ?? '').test(text);
    } catch {
      return true;
    }
  }

  /** A value to begin with: what the schema suggests, or else the least that it requires. */
  startingValue(depth = 0): unknown {
    const { type, required, examples, enum: choices } = this.#node;
    const suggested = [this.#node.const, this.#node.default, firstOf(examples), firstOf(choices)];
    const given = suggested.find((value) => value !== undefined);
    if (given !== undefined) return given;
    if (this.kind === 'color') return '#000000';
    if (this.kind === 'number') return this.limit('minimum') ?? 0;
    if (type === 'boolean') return false;
    if (type === 'string') return '';
    if (type === 'array') return [];
    const keys = depth < MAX_START_DEPTH ? this.#strings(required) : [];
    return objectOf(new Map(keys.map((key) => [key, this.at(key).startingValue(depth + 1)])));
  }

  /** The schema of the value at a JSON Pointer. */
  atPath(path: string): Schema {
    return keysOf(path).reduce<Schema>((schema, key) => schema.at(key), this);
  }

  at(key: string): Schema {
    const { properties, additionalProperties, items } = this.#node;
    return new Schema(member(properties, key) ?? items ?? additionalProperties, this.#root);
  }

  /** The title of each step of `path`, or its key where it has none. */
  trail(path: string): { key: string; title?: string }[] {
    return this.#trail(keysOf(path));
  }

  #trail([key, ...rest]: string[]): { key: string; title?: string }[] {
    if (key === undefined) return [];
    const next = this.at(key);
    const title = this.keys.includes(key) ? next.title : undefined;
    return [{ key, title }, ...next.#trail(rest)];
  }

  #strings(list: unknown): string[] {
    return Array.isArray(list) && list.every((item) => typeof item === 'string') ? list : [];
  }
}
