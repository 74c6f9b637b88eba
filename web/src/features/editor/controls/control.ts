import { stringifyJson } from '@/lib/jsonText';
import type { Placed } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';

export interface ControlProps {
  /** Of the element that the field's label points at. */
  id: string;
  /** Of the value in the config. */
  path: string;
  title: string;
  schema: Schema;
  value: unknown;
  /** What applies while there is no value. */
  inherited: unknown;
  disabled: boolean;
  /** Of the message, while the value is refused. */
  errorId: string | undefined;
  /** `undefined` removes the value. `others` are changes to other fields that go with it. */
  onChange: (value: unknown, others?: Placed[]) => void;
}

interface InputProps {
  id: string;
  disabled: boolean;
  error: boolean;
  'aria-errormessage': string | undefined;
}

export function inputProps({ id, disabled, errorId }: ControlProps): InputProps {
  return { id, disabled, error: errorId !== undefined, 'aria-errormessage': errorId };
}

export function textOf(value: unknown): string {
  if (value === undefined) return '';
  return typeof value === 'string' ? value : stringifyJson(value);
}
