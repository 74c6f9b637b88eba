import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, loadPages } from './client';
import type { Revision } from './types';

const RECENT_PAGES = 4;

export function loadRevision(id: string, revision: number): Promise<Revision> {
  const params = { path: { id, revision } };
  return body(api.GET('/templates/{id}/revisions/{revision}', { params }));
}

export function useRevision(id: string, revision: number): UseQueryResult<Revision> {
  return useQuery({
    queryKey: ['revision', id, revision],
    queryFn: () => loadRevision(id, revision),
    staleTime: Infinity,
    // The page keeps its layout, and its buttons the focus, while the next one loads.
    placeholderData: keepPreviousData,
  });
}

/** Newest first: the last thousand, or fewer if they reach back to `until`. */
export function loadRecentRevisions(id: string, until = 0): Promise<Revision[]> {
  return loadPages(
    RECENT_PAGES,
    (cursor) =>
      api.GET('/templates/{id}/revisions', {
        params: { path: { id }, query: { cursor, limit: 250 } },
      }),
    ({ revision }) => revision <= until,
  );
}

/** The revision that an entry was made from. The first has none, and an entry says where numbers jump. */
export function previousOf({ revision, previous_revision }: Revision): number | undefined {
  return (previous_revision ?? revision - 1) || undefined;
}
