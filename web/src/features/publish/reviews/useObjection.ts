import { useRights } from '@/api/rights';
import { isBy, useSession } from '@/api/session';
import type { Release } from '@/api/types';
import { t } from './text';

/** Why the server will not take this person's approval, as far as they can see. */
export function useObjection(release: Release, collections: string[]): string {
  const { hasIn } = useRights();
  const closed = collections.find((collection) => !hasIn(collection, 'publisher'));
  if (isBy(useSession().data, release)) return t.ownRequest;
  if (closed) return t.needsPublisherIn(closed);
  return release.group ? t.ownTokenOrClosed : t.ownToken;
}
