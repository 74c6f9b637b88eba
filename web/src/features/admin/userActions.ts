import { api, loadPages, pagedQuery, queryClient, SESSION_KEY } from '@/api/client';
import type { User, UserChange } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import type { NewRights } from './grants/useNewRights';

const [MAX_PAGES, PAGE_SIZE] = [10, 1000];

export const users = pagedQuery(['users'], (cursor) =>
  api.GET('/users', { params: { query: { cursor } } }),
);

export function loadUsers(): Promise<User[]> {
  return loadPages(MAX_PAGES, (cursor) =>
    api.GET('/users', { params: { query: { cursor, limit: PAGE_SIZE } } }),
  );
}

export async function createUser(
  field: (name: string) => string,
  rights: NewRights,
  headers: KeyHeader,
): Promise<void> {
  const body = { name: field('name'), password: field('password'), ...rights };
  await api.POST('/users', { body, headers });
  await queryClient.invalidateQueries({ queryKey: users.queryKey });
}

export async function changeUser({ id }: User, body: UserChange): Promise<void> {
  await api.PATCH('/users/{id}', { params: { path: { id } }, body });
  // It may have been the admin's own account.
  await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  await queryClient.invalidateQueries({ queryKey: users.queryKey });
}
