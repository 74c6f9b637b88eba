import { useQuery } from '@tanstack/react-query';
import { useCollections } from '@/api/collections';
import { templateKey } from '@/api/templates';
import { useWorkspace } from '@/ui/workspace';
import { wasApprovedAndLive } from './needsReview';

interface Need {
  /** Absent until it is known. */
  needsReview: boolean | undefined;
  /** Others in its collection would wait. */
  isExempt: boolean;
  error: unknown;
}

/** For a revision of the open template. */
export function useNeedsReview(revision: number): Need {
  const { id, collection } = useWorkspace().template;
  const collections = useCollections();
  const isReviewed = collections.data?.some((it) => it.name === collection && it.require_review);
  const exempt = useQuery({
    queryKey: [...templateKey(id, 'releases'), 'approved', revision],
    queryFn: () => wasApprovedAndLive(id, revision),
    enabled: !!isReviewed,
  });
  return {
    needsReview: isReviewed && (exempt.data === undefined ? undefined : !exempt.data),
    isExempt: !!isReviewed && !!exempt.data,
    error: collections.error ?? exempt.error,
  };
}
