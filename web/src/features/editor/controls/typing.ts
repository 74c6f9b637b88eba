/** What typed text means for each kind of field. `undefined` removes the value. */
import { isHex } from '@/lib/color';
import { readTypedNumber } from '@/lib/numbers';
import type { Schema } from '@/lib/schema';
import { textChange } from '@/lib/textChange';

/** Text that is no number stays text, so that it is kept, and refused, like any wrong value. */
export function readNumber(typed: string, schema: Schema): unknown {
  return typed.trim() === '' ? undefined : (readTypedNumber(typed, schema.isInteger) ?? typed);
}

/** The same colour, in a letter case that the schema takes. */
export function spellColor(color: string, schema: Schema): string {
  const spellings = [color, color.toLowerCase(), color.toUpperCase()];
  return spellings.find((spelling) => schema.fitsPattern(spelling)) ?? color;
}

export function readColor(typed: string, schema: Schema): string | undefined {
  // Design tools copy a colour without its hash.
  const text = typed.trim().replace(/^(?=([\da-f]{6}|[\da-f]{8})$)/i, '#');
  return isHex(text) ? spellColor(text, schema) : text || undefined;
}

/** A text box turns every kind of line break into `\n`. */
export function asInTextBox(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Makes the change that was typed to `stored`, whose other line breaks stay as they are. */
export function readText(typed: string, stored: string): string | undefined {
  const { from, to, insert } = textChange(asInTextBox(stored), typed);
  const units = stored.match(/\r\n|[^]/g) ?? [];
  const edited = units.slice(0, from).join('') + insert + units.slice(to).join('');
  // A lone `\r` that comes to stand before a `\n` would make one break of two.
  return (asInTextBox(edited) === typed ? edited : typed) || undefined;
}
