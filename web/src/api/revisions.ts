import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body } from './client';
import type { Revision } from './types';

export function useRevision(id: string, revision: number): UseQueryResult<Revision> {
  const params = { path: { id, revision } };
  return useQuery({
    queryKey: ['revision', id, revision],
    queryFn: () => body(api.GET('/templates/{id}/revisions/{revision}', { params })),
    staleTime: Infinity,
    // The page keeps its layout, and its buttons the focus, while the next one loads.
    placeholderData: keepPreviousData,
  });
}

/** The revision that an entry was made from. The first has none, and an entry says where numbers jump. */
export function previousOf({ revision, previous_revision }: Revision): number | undefined {
  return (previous_revision ?? revision - 1) || undefined;
}
