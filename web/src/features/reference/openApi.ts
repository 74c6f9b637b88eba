/** As much of OpenAPI 3.1 as the reference page shows. */
import type { Role } from '@/api/types';

export interface Shape {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  items?: Shape;
  properties?: Record<string, Shape>;
  required?: string[];
  allOf?: Shape[];
  oneOf?: Shape[];
}

export interface Payload {
  description?: string;
  content?: Record<string, { schema?: Shape }>;
}

export interface Operation {
  method: string;
  path: string;
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: {
    name: string;
    in: string;
    required?: boolean;
    description?: string;
    schema?: Shape;
  }[];
  /** Each way of signing in, with the least role that it needs. */
  security?: Record<string, Role[]>[];
  requestBody?: Payload;
  responses?: Record<string, Payload>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Omit<Operation, 'method' | 'path'>>>;
  components?: { schemas?: Record<string, Shape> };
}

export function operationsByTag({ paths }: OpenApi): [string, Operation[]][] {
  const groups = new Map<string, Operation[]>();
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      const tag = operation.tags?.[0] ?? 'Other';
      groups.set(tag, [...(groups.get(tag) ?? []), { ...operation, method, path }]);
    }
  }
  return [...groups];
}

export function nameOf(reference: string): string {
  return reference.slice(reference.lastIndexOf('/') + 1);
}

export interface Member {
  name: string;
  shape: Shape;
  required: boolean;
  description?: string;
  /** For a parameter, where in the request it goes. */
  place?: string;
}

/** An object's members, with those that it takes from other objects. */
export function membersOf(shape: Shape, named: Record<string, Shape>): Member[] {
  const resolved = shape.$ref ? (named[nameOf(shape.$ref)] ?? {}) : shape;
  const own = Object.entries(resolved.properties ?? {}).map(([name, member]) => ({
    name,
    shape: member,
    required: resolved.required?.includes(name) ?? false,
    description: [member, ...(member.oneOf ?? [])].find((each) => each.description)?.description,
  }));
  return [...(resolved.allOf ?? []).flatMap((part) => membersOf(part, named)), ...own];
}
