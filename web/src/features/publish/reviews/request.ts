/** Reading a request for review, whose releases can be called off one by one. */
import type { ReviewItem, ReviewRequest } from '@/api/types';
import { equal } from '@/lib/json';

type Items = Pick<ReviewRequest, 'items'>;

export function waitingOf({ items }: Items): ReviewItem[] {
  return items.filter(({ release }) => release.state === 'in_review');
}

/** Without those that were called off, unless all were. The first stands for them all. */
export function remainingOf({ items }: Items): ReviewItem[] {
  const remaining = items.filter(({ release }) => release.state !== 'cancelled');
  return remaining.length > 0 ? remaining : items;
}

export interface Change {
  name: string;
  template: string;
  kind: 'left' | 'replaces' | 'terms';
  replaces: number | null;
}

const termsOf = ({ ends_at, cancels }: ReviewItem): unknown => [
  ends_at,
  cancels.map((it) => it.id),
];

/** Where approving would now do something else than it would have when `seen` was shown. */
export function changesSince(seen: Items, now: Items): Change[] {
  const current = new Map(waitingOf(now).map((item) => [item.release.id, item]));
  return waitingOf(seen).flatMap((was): Change[] => {
    const is = current.get(was.release.id);
    const about = {
      name: was.name,
      template: was.release.template,
      replaces: is?.replaces ?? null,
    };
    if (!is) return [{ ...about, kind: 'left' }];
    if (is.replaces !== was.replaces) return [{ ...about, kind: 'replaces' }];
    return equal(termsOf(is), termsOf(was)) ? [] : [{ ...about, kind: 'terms' }];
  });
}
