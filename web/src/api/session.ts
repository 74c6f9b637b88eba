/** Who is signed in, as every tab of the browser agrees. */
import { queryOptions, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { randomKey } from '@/lib/browser';
import { readStored, watchStored, writeStored } from '@/lib/storage';
import { api, body, queryClient, SESSION_KEY } from './client';
import { holdTokens, setHoldToken, switchHoldTokens } from './holdTokens';
import { problemOf } from './problem';
import { transfers } from './transfers';
import type { Caller } from './types';

/** No event tells of a changed role or grant, so they are asked for again. */
const REFRESH_EVERY_MS = 5000;

export interface Session extends Caller {
  /** The sign-in ended under an open page, which stays up so that no keystroke goes astray. */
  hasLapsed?: boolean;
}

const knownSession = (): Session | null | undefined => queryClient.getQueryData(SESSION_KEY);

/** Nothing that was loaded, sent or held for one person goes to the next. */
function changeHands(caller: Caller | null): void {
  const known = knownSession();
  const others = {
    predicate: ({ queryKey }: { queryKey: readonly unknown[] }) => queryKey[0] !== SESSION_KEY[0],
  };
  if (known?.id !== caller?.id) {
    if (known) queryClient.removeQueries(others);
    transfers.set([]);
    switchHoldTokens(caller?.id);
  } else if (known?.hasLapsed) void queryClient.invalidateQueries(others);
}

const sessionQuery = queryOptions({
  queryKey: SESSION_KEY,
  staleTime: REFRESH_EVERY_MS,
  queryFn: async ({ signal }): Promise<Session | null> => {
    try {
      const caller = await body(api.GET('/session'));
      signal.throwIfAborted();
      changeHands(caller);
      return caller;
    } catch (error) {
      if (problemOf(error)?.code !== 'unauthenticated') throw error;
      const known = knownSession();
      return known ? { ...known, hasLapsed: true } : null;
    }
  },
});

/** Who is signed in, or `null`. */
export function useSession(): UseQueryResult<Session | null> {
  return useQuery(sessionQuery);
}

/** Absent until it is known. */
export function useTakesPasswords(enabled = true): boolean | undefined {
  const queryFn = () => body(api.GET('/sign-on'));
  return useQuery({ queryKey: ['ways-in'], queryFn, enabled }).data?.password;
}

function setSession(caller: Caller | null): void {
  // An answer that is still on its way is about the sign-in before.
  void queryClient.cancelQueries({ queryKey: SESSION_KEY });
  changeHands(caller);
  queryClient.setQueryData(SESSION_KEY, caller);
}

/** For a sign-in or sign-out in this tab. The cookie is every tab's, so the others are told. */
export function switchSession(caller: Caller | null): void {
  setSession(caller);
  writeStored('localStorage', 'session', `${caller ? 'in' : 'out'} ${randomKey()}`);
}

/** For code outside a page. No answer counts as no. */
export async function isSignedIn(): Promise<boolean> {
  return !!(await queryClient.ensureQueryData(sessionQuery).catch(() => null));
}

/** Whether signing out was the last that anybody did in this browser. */
export function hasSignedOut(): boolean {
  return !!readStored('localStorage', 'session')?.startsWith('out');
}

export async function signOut(): Promise<void> {
  for (const id of Object.keys(holdTokens.get())) {
    // One that cannot be released runs out by itself.
    await api.DELETE('/templates/{id}/hold', { params: { path: { id } } }).catch(() => {});
    setHoldToken(id, undefined);
  }
  await api.DELETE('/session').catch((error: unknown) => {
    if (problemOf(error)?.code !== 'unauthenticated') throw error;
  });
  switchSession(null);
}

/** Follows a change of rights, and what other tabs do. For one place in the app. */
export function useSessionUpkeep(): void {
  useQuery({ ...sessionQuery, refetchInterval: ({ state }) => !!state.data && REFRESH_EVERY_MS });
  useEffect(
    () =>
      watchStored('session', (news) => {
        if (news?.startsWith('out')) setSession(null);
        else void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
      }),
    [],
  );
}

/** Whether a revision or a job is the work of `caller`. A token may have a user's name. */
export function isBy(
  caller: Caller | null | undefined,
  work: { author_id?: string | null },
): boolean {
  return !!caller && work.author_id === caller.id;
}
