import { useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { api, pagedQuery } from '@/api/client';
import { templateKey } from '@/api/templates';
import type { Release } from '@/api/types';

/** No event tells of a colleague's schedule, so the list is asked for again. */
const REFRESH_EVERY_MS = 3000;

/** Newest first. */
export function useReleases(id: string): UseInfiniteQueryResult<Release[]> {
  return useInfiniteQuery({
    ...pagedQuery(templateKey(id, 'releases'), (cursor) =>
      api.GET('/templates/{id}/releases', {
        params: { path: { id }, query: { cursor, limit: 20 } },
      }),
    ),
    refetchInterval: REFRESH_EVERY_MS,
  });
}
