import type { FieldError } from '@/api/types';
import { keysOf } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { t } from './text';

/** The server's message, except for the commonest slip, which is worth saying in both languages. */
export function errorText(root: Schema, { path, message }: FieldError): string {
  const { kind } = keysOf(path).reduce((schema, key) => schema.at(key), root);
  return kind === 'color' ? t.badColor : message;
}
