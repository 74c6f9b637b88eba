/** An edition's stock and times, between the form and the server. */
import type { Edition } from '@/api/types';
import { formatForInput } from '@/lib/format';
import { numberOf, readTypedNumber } from '@/lib/numbers';

export const TERMS = ['stock', 'opens_at', 'closes_at'] as const;

export type Term = (typeof TERMS)[number];
export type Terms = Pick<Edition, Term>;
export type Typed = Record<Term, string>;

export function asTyped(terms: Terms | null): Typed {
  return {
    stock: String(terms?.stock ?? ''),
    opens_at: terms?.opens_at ? formatForInput(terms.opens_at) : '',
    closes_at: terms?.closes_at ? formatForInput(terms.closes_at) : '',
  };
}

/** The stock is NaN if it is no number. A time that was left alone stays exactly as it was. */
export function readTyped(typed: Typed, base: Terms | null): Terms {
  const time = (term: 'opens_at' | 'closes_at'): string | null => {
    if (typed[term] === asTyped(base)[term]) return base?.[term] ?? null;
    return typed[term] ? new Date(typed[term]).toISOString() : null;
  };
  const stock = numberOf(readTypedNumber(typed.stock, true)) ?? NaN;
  return { stock, opens_at: time('opens_at'), closes_at: time('closes_at') };
}

/** Whether saving what was typed over `before` would undo any of the change to `after`. */
export function wouldUndo(typed: Typed, before: Terms | null, after: Terms | null): boolean {
  if (!after) return true;
  const [was, is, mine] = [asTyped(before), asTyped(after), carriedOver(typed, before, after)];
  return TERMS.some((term) => is[term] !== was[term] && mine[term] !== is[term]);
}

/** Keeps what was typed over `before`, and takes all else from `after`. */
export function carriedOver(typed: Typed, before: Terms | null, after: Terms): Typed {
  const [was, is] = [asTyped(before), asTyped(after)];
  const entries = TERMS.map((term) => [term, typed[term] === was[term] ? is[term] : typed[term]]);
  return Object.fromEntries(entries) as Typed;
}
