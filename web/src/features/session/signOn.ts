/** Single sign-on: to the company's identity provider, and back to where the operator was. */
import { notifications } from '@mantine/notifications';
import { replace, type LoaderFunctionArgs } from 'react-router';
import { api, body } from '@/api/client';
import { problemOf } from '@/api/problem';
import { hasSignedOut, isSignedIn, switchSession } from '@/api/session';
import { readStored, writeStored } from '@/lib/storage';
import { Store } from '@/lib/store';
import { describeError } from '@/ui/problemText';
import { failureText } from './text';

/** Kept in the tab, so that two tabs each get their own page, and no link can choose it. */
const RETURN_KEY = 'sign-on';
/** In place of a page, for a tab that was opened only to sign in. */
const NOWHERE = 'nowhere';

export interface SignOnFailure {
  error: unknown;
  /** The provider's own words, once the server has found that they answer this browser's request. */
  said?: string;
}

export const signOnFailure = new Store<SignOnFailure | undefined>(undefined);

export function describeFailure(error: unknown): { title?: string; message: string } {
  const problem = problemOf(error);
  const cause = problem?.reason ?? problem?.code ?? '';
  if (!(cause in failureText)) return describeError(error);
  return { message: failureText[cause as keyof typeof failureText] };
}

/** Whoever signed out or was turned away may want another account than the provider remembers. */
async function providerAddress(): Promise<string> {
  const reason = problemOf(signOnFailure.get()?.error)?.reason;
  const afresh = hasSignedOut() || reason === 'no_access' || reason === 'disabled';
  return (await body(api.POST('/sign-on', { body: { afresh } }))).url;
}

export async function leaveForProvider(): Promise<void> {
  const { pathname, search, hash } = location;
  writeStored('sessionStorage', RETURN_KEY, pathname + search + hash);
  try {
    location.assign(await providerAddress());
  } catch (error) {
    signOnFailure.set({ error });
  }
}

/** Leaves this page as it is, with whatever is unsaved or being sent. */
export function signOnInAnotherTab(): void {
  window.open('/sign-on?aside', '_blank', 'noopener');
}

/** A path that starts with two slashes is another site's address. */
const localPath = (path: string | null): string => (path && /^\/[^/\\]/.test(path) ? path : '/');

/** The loader of `/sign-on`, which the provider sends people back to. With no answer, it starts. */
export async function continueSignOn({ request }: LoaderFunctionArgs): Promise<Response | null> {
  const answer = Object.fromEntries(new URL(request.url).searchParams);
  const isAnswer = ['state', 'code', 'error'].some((name) => name in answer);
  if (!isAnswer) writeStored('sessionStorage', RETURN_KEY, 'aside' in answer ? NOWHERE : '/');
  const page = readStored('sessionStorage', RETURN_KEY);
  try {
    if (!isAnswer) {
      location.replace(await providerAddress());
      return await new Promise<never>(() => {});
    }
    switchSession(await body(api.POST('/sign-on/finish', { body: answer })));
    if (page === NOWHERE) {
      window.close();
      return null;
    }
  } catch (error) {
    const isDeclined = problemOf(error)?.reason === 'declined';
    const said = isDeclined ? (answer.error_description ?? answer.error) : undefined;
    // Whoever is still signed in never sees the sign-in page.
    if (await isSignedIn())
      notifications.show({ ...describeFailure(error), color: 'red', autoClose: false });
    else signOnFailure.set({ error, said });
  }
  return replace(localPath(page));
}
