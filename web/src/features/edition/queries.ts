import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, pagedQuery, queryClient, type PagedQuery } from '@/api/client';
import { isGone, problemOf } from '@/api/problem';
import type { Claim, Edition } from '@/api/types';

/** No event tells of a claim: in a rush there would be thousands. */
const REFRESH_EVERY_MS = 1000;
export const CLAIMS_PER_PAGE = 20;

export interface Sale extends Edition {
  /** Names the stock and the times. Claims do not change it. */
  etag: string;
  /** By the server's clock, which is the one that opens and closes the sale. */
  readAt: number;
}

/** Null if the template has no edition. */
export async function loadSale(id: string): Promise<Sale | null> {
  try {
    const { data, response } = await api.GET('/templates/{id}/edition', {
      params: { path: { id } },
    });
    const etag = response.headers.get('ETag') ?? '';
    const readAt = Date.parse(response.headers.get('Date') ?? '') || Date.now();
    return { ...(data as Edition), etag, readAt };
  } catch (error) {
    if (isGone(error)) return null;
    throw error;
  }
}

export function useSale(id: string): UseQueryResult<Sale | null> {
  return useQuery({
    queryKey: ['edition', id],
    queryFn: () => loadSale(id),
    refetchInterval: REFRESH_EVERY_MS,
  });
}

export function refreshSale(id: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['edition', id] });
}

export function claimsQuery(id: string, user: string): PagedQuery<Claim> {
  const query = { user: user || undefined, limit: CLAIMS_PER_PAGE };
  return {
    ...pagedQuery(['claims', id, user], (cursor) =>
      api.GET('/templates/{id}/edition/claims', {
        params: { path: { id }, query: { ...query, cursor } },
      }),
    ),
    // Older pages stand still. In a rush, their rows would leave before anybody had read them.
    refetchInterval: ({ state }) => (state.data?.pages.length ?? 0) <= 1 && REFRESH_EVERY_MS,
    refetchOnWindowFocus: false,
    gcTime: 0,
  };
}

/** The write named another edition than the one that there is now. */
export function isOutdated(error: unknown): boolean {
  return ['revision_mismatch', 'base_required'].includes(problemOf(error)?.code ?? '');
}
