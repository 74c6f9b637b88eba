import type { NewRelease, Release } from '@/api/types';

export interface Known {
  live: number | null;
  /** When the operator began to review the revision. */
  liveAtOpening: number | null;
  /** In the order in which they go live. */
  schedules: Pick<Release, 'revision' | 'publish_at'>[];
}

/**
 * The revision that a release is meant to replace. A newer one counts only if the operator began
 * with it in view. Otherwise this names another, so that the server refuses and they are asked.
 */
export function replacedBy({ revision, publish_at }: NewRelease, known: Known): number | null {
  const time = publish_at ? Date.parse(publish_at) : -Infinity;
  const before = known.schedules.findLast((each) => {
    const due = Date.parse(each.publish_at);
    // The same revision at the same instant is this very release, whose answer was lost.
    return due < time || (due === time && each.revision !== revision);
  });
  const replaced = before?.revision ?? known.live;
  return replaced !== null && replaced > revision ? known.liveAtOpening : replaced;
}
