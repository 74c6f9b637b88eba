import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, loadPages, pagedQuery, queryClient } from '@/api/client';
import { COLLECTIONS_KEY, refreshCollections } from '@/api/collections';
import { unlessGone } from '@/api/problem';
import type { Collection, Grants, Role } from '@/api/types';
import { loadUsers } from '../userActions';
import { t } from './text';

const [MAX_PAGES, PAGE_SIZE] = [10, 1000];
const REFRESH_EVERY_MS = 10_000;
const HOLDERS_KEY = ['grant holders'];

export const collections = pagedQuery([...COLLECTIONS_KEY, 'pages'], (cursor) =>
  api.GET('/collections', { params: { query: { cursor } } }),
);

/** A user or a token. */
export interface Holder {
  name: string;
  grants: Grants;
}

export async function loadHolders(): Promise<Holder[]> {
  const [users, tokens] = await Promise.all([
    loadUsers(),
    loadPages(MAX_PAGES, (cursor) =>
      api.GET('/tokens', { params: { query: { cursor, limit: PAGE_SIZE } } }),
    ),
  ]);
  return [...users, ...tokens.map(({ name, grants }) => ({ name: t.token(name), grants }))];
}

export function useHolders(): UseQueryResult<Holder[]> {
  return useQuery({
    queryKey: HOLDERS_KEY,
    queryFn: loadHolders,
    refetchInterval: REFRESH_EVERY_MS,
  });
}

export function grantsOn(collection: string, holders: Holder[]): [name: string, role: Role][] {
  return holders.flatMap(({ name, grants }) =>
    Object.entries(grants)
      .filter(([granted]) => granted === collection)
      .map(([, role]): [string, Role] => [name, role]),
  );
}

export function loadCollection(name: string): Promise<Collection> {
  return body(api.GET('/collections/{name}', { params: { path: { name } } }));
}

export class AlreadyExists extends Error {}

/** One route makes and changes a collection, so each of these two looks first which it would do. */
export async function createCollection(name: string, isReviewed: boolean): Promise<void> {
  try {
    if (await loadCollection(name).catch(unlessGone)) throw new AlreadyExists();
    // Left out, it cannot end the review of one that a colleague has made in this very moment.
    const body = { require_review: isReviewed || undefined };
    await api.PUT('/collections/{name}', { params: { path: { name } }, body });
  } finally {
    await refreshCollections();
  }
}

export async function setReview(name: string, require_review: boolean): Promise<void> {
  try {
    await loadCollection(name);
    await api.PUT('/collections/{name}', { params: { path: { name } }, body: { require_review } });
  } finally {
    await refreshCollections();
  }
}

export async function deleteCollection(name: string): Promise<void> {
  await api
    .DELETE('/collections/{name}', { params: { path: { name } } })
    .catch(unlessGone)
    .finally(refreshCollections);
  await queryClient.invalidateQueries({ queryKey: HOLDERS_KEY });
}
