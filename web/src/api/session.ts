import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, queryClient, SESSION_KEY } from './client';
import { problemOf } from './problem';
import type { Caller, Role } from './types';

/** Each has the rights of those before it. */
export const ROLES: Role[] = ['viewer', 'editor', 'publisher', 'admin'];

export const MIN_PASSWORD_LENGTH = 10;

/** Who is signed in, or `null`. */
export function useSession(): UseQueryResult<Caller | null> {
  return useQuery({
    queryKey: SESSION_KEY,
    staleTime: 60_000,
    queryFn: () =>
      body(api.GET('/session')).catch((error: unknown) => {
        if (problemOf(error)?.code === 'unauthenticated') return null;
        throw error;
      }),
  });
}

export function useHasRole(needed: Role): boolean {
  const role = useSession().data?.role;
  return role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** Nothing that was loaded for one person is shown to the next. */
export function switchSession(caller: Caller | null): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
  queryClient.setQueryData(SESSION_KEY, caller);
}
