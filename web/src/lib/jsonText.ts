/** JSON to and from text with nothing rounded, dropped or reordered, unlike the browser's `JSON`. */
import { parseTree, type Node, type ParseError, type ParseOptions } from 'jsonc-parser';
import { isObject, objectOf } from './json';
import { ExactNumber, fromLiteral, isStorable } from './numbers';

export interface TextFault {
  kind: 'syntax' | 'repeatedKey' | 'inexactNumber';
  from: number;
  to: number;
}

/** `value` is only what the text says if there is no `fault`. */
export function readJson(
  text: string,
  options: ParseOptions = { disallowComments: true },
): { value?: unknown; fault?: TextFault } {
  let fault: TextFault | undefined;
  const note = (kind: TextFault['kind'], { offset, length }: Node | ParseError): void => {
    fault ??= { kind, from: offset, to: offset + length };
  };
  const valueOf = (node: Node): unknown => {
    if (node.type === 'array') return node.children?.map(valueOf);
    if (node.type === 'number') {
      const literal = text.slice(node.offset, node.offset + node.length);
      if (!isStorable(literal)) note('inexactNumber', node);
      return fromLiteral(literal);
    }
    if (node.type !== 'object') return node.value;
    const members = new Map<string, unknown>();
    for (const property of node.children ?? []) {
      const [name, value] = property.children as [Node, Node];
      if (members.has(name.value as string)) note('repeatedKey', name);
      members.set(name.value as string, valueOf(value));
    }
    return objectOf(members);
  };

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, options);
  if (errors[0]) note('syntax', errors[0]);
  const value = tree && !fault ? valueOf(tree) : undefined;
  return { value, fault };
}

/** For text that a program wrote. Throws if it is not JSON. */
export function parseJson(text: string): unknown {
  const { value } = readJson(text);
  if (value === undefined) throw new SyntaxError('The text is not JSON.');
  return value;
}

/** On one line, or with `margin`, over several that start with it. Absent members are left out. */
export function stringifyJson(value: unknown, margin?: string): string {
  const inner = margin === undefined ? undefined : `${margin}  `;
  const enclose = (open: string, items: string[], close: string): string =>
    inner === undefined || items.length === 0
      ? open + items.join() + close
      : `${open}\n${inner}${items.join(`,\n${inner}`)}\n${margin}${close}`;

  if (value instanceof ExactNumber) return value.literal;
  if (Array.isArray(value)) {
    const items = value.map((item) => stringifyJson(item, inner));
    return enclose('[', items, ']');
  }
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const colon = inner === undefined ? ':' : ': ';
  const members = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => JSON.stringify(key) + colon + stringifyJson(item, inner));
  return enclose('{', members, '}');
}
