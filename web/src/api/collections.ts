/** The collections that the caller can view. */
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, loadPages, queryClient } from './client';
import { useRights } from './rights';
import type { Collection } from './types';

/** It always exists, and has every template that was given no other. */
export const DEFAULT_COLLECTION = 'default';
export const COLLECTIONS_KEY = ['collections'];

const [MAX_PAGES, PAGE_SIZE] = [10, 1000];
/** No event tells of a new collection or grant, so the list is asked for again. */
const REFRESH_EVERY_MS = 10_000;

export function loadCollections(): Promise<Collection[]> {
  return loadPages(MAX_PAGES, (cursor) =>
    api.GET('/collections', { params: { query: { cursor, limit: PAGE_SIZE } } }),
  );
}

export function useCollections(): UseQueryResult<Collection[]> {
  return useQuery({
    queryKey: COLLECTIONS_KEY,
    queryFn: loadCollections,
    enabled: useRights().hasSomewhere('viewer'),
    // Every card of the gallery asks.
    staleTime: 1000,
    refetchInterval: REFRESH_EVERY_MS,
  });
}

export function useCollection(name: string): Collection | undefined {
  return useCollections().data?.find((each) => each.name === name);
}

/** False for a team that has only `default`, and need not hear of collections at all. */
export function useUsesCollections(): boolean {
  return useCollections().data?.some(({ name }) => name !== DEFAULT_COLLECTION) ?? false;
}

export function refreshCollections(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: COLLECTIONS_KEY });
}
