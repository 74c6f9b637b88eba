import {
  useInfiniteQuery,
  useQuery,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
} from '@tanstack/react-query';
import { api, body, pagedQuery, type Page } from '@/api/client';
import { REVIEWS_KEY } from '@/api/releases';
import { rightsOf, type Rank } from '@/api/rights';
import { useSession } from '@/api/session';
import type { ReviewRequest, WaitingRequest } from '@/api/types';
import { waitingOf } from './request';

/** No event tells of reviews. What is asked for on every page is asked for more seldom. */
const [ON_ITS_PAGE_MS, ANYWHERE_MS] = [5000, 15_000];
const PAGE_SIZE = 99;

const FILTERS = { all: {}, mine: { can_approve: true }, outcomes: { outcomes: true } };

/** `mine` awaits the caller. `outcomes` is what they sent, and was rejected or expired. */
type List = keyof typeof FILTERS;

const loadList = (list: List, cursor?: string) =>
  api.GET('/reviews', { params: { query: { ...FILTERS[list], cursor, limit: PAGE_SIZE } } });

export function useRequests(list: List): UseInfiniteQueryResult<WaitingRequest[]> {
  return useInfiniteQuery({
    ...pagedQuery([...REVIEWS_KEY, list], (cursor) => loadList(list, cursor)),
    refetchInterval: ON_ITS_PAGE_MS,
  });
}

/** The start of a list, for the frame of every page. Nobody below `needed` has anything in it. */
export function useFirstRequests(list: List, needed: Rank): Page<WaitingRequest> | undefined {
  const session = useSession().data;
  const enabled = !session?.hasLapsed && rightsOf(session).hasSomewhere(needed);
  const { data } = useQuery({
    queryKey: [...REVIEWS_KEY, list, 'first'],
    queryFn: () => body(loadList(list)),
    enabled,
    refetchInterval: ANYWHERE_MS,
  });
  return enabled ? data : undefined;
}

/** How many requests await the caller, such as "3" or "99+". Nothing if none does. */
export function useAwaitingCount(): string | undefined {
  const page = useFirstRequests('mine', 'publisher');
  return page?.items.length ? `${page.items.length}${page.next_cursor ? '+' : ''}` : undefined;
}

/** Any one release names its whole request. */
export interface Address {
  id: string;
  release: string;
}

export function requestQuery(path: Address): UseQueryOptions<ReviewRequest> {
  return {
    queryKey: [...REVIEWS_KEY, 'request', path.id, path.release],
    queryFn: () => body(api.GET('/templates/{id}/releases/{release}/review', { params: { path } })),
    refetchInterval: ({ state }) =>
      !!state.data && waitingOf(state.data).length > 0 && ON_ITS_PAGE_MS,
    // What an earlier visit showed must not pass for what this one began with.
    gcTime: 0,
  };
}
