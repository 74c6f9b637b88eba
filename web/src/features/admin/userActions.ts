import { api, pagedQuery, queryClient, SESSION_KEY } from '@/api/client';
import type { Role, User, UserChange } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';

export const users = pagedQuery(['users'], (cursor) =>
  api.GET('/users', { params: { query: { cursor } } }),
);

export async function createUser(
  field: (name: string) => string,
  headers: KeyHeader,
): Promise<void> {
  const body = { name: field('name'), role: field('role') as Role, password: field('password') };
  await api.POST('/users', { body, headers });
  await queryClient.invalidateQueries({ queryKey: users.queryKey });
}

export async function changeUser({ id }: User, body: UserChange): Promise<void> {
  await api.PATCH('/users/{id}', { params: { path: { id } }, body });
  // It may have been the admin's own account.
  await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  await queryClient.invalidateQueries({ queryKey: users.queryKey });
}
