/** When a release starts and ends, and its note: as typed, and as sent. */
import type { JointRelease } from '@/api/types';

export interface TypedTerms {
  when: 'now' | 'later';
  start: string;
  /** Untouched, it keeps the ends that are set. Emptied, it removes them. */
  end?: string;
  note: string;
}

export type Terms = Pick<JointRelease, 'publish_at' | 'ends_at' | 'note'>;

export type Fault = 'pastStart' | 'earlyEnd';

export const BLANK_TERMS: TypedTerms = { when: 'now', start: '', note: '' };

function instant(local: string): string | undefined {
  return Number.isNaN(Date.parse(local)) ? undefined : new Date(local).toISOString();
}

export function termsOf({ when, start, end, note }: TypedTerms): Terms {
  return {
    publish_at: when === 'later' ? instant(start) : undefined,
    ends_at: end === undefined ? undefined : (instant(end) ?? null),
    note: note.trim() || undefined,
  };
}

/** `keptEnds` are those that the form showed. One that has come meanwhile would be dropped unseen. */
export function faultOf(typed: TypedTerms, keptEnds: string[], now: number): Fault | undefined {
  const start = typed.when === 'later' ? Date.parse(typed.start) : now;
  // A slip in the date must not publish at once.
  if (typed.when === 'later' && !(start > now)) return 'pastStart';
  const ends = typed.end === undefined ? keptEnds : typed.end ? [typed.end] : [];
  return ends.every((end) => Date.parse(end) > start) ? undefined : 'earlyEnd';
}
