import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body } from './client';
import type { Revision } from './types';

export function useRevision(id: string, revision: number): UseQueryResult<Revision | undefined> {
  const query = { cursor: String(revision + 1), limit: 1 };
  return useQuery({
    queryKey: ['revision', id, revision],
    queryFn: async () =>
      (await body(api.GET('/templates/{id}/revisions', { params: { path: { id }, query } })))
        .items[0],
    staleTime: Infinity,
    // The page keeps its layout, and its buttons the focus, while the next one loads.
    placeholderData: keepPreviousData,
  });
}

/** The revision that an entry was made from. The first has none. */
export function previousOf({ revision }: Revision): number | undefined {
  return revision > 1 ? revision - 1 : undefined;
}
