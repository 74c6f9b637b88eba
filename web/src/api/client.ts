/** The one way to the server: typed by the OpenAPI document, and throwing `ApiError`. */
import { QueryClient, type UseInfiniteQueryOptions } from '@tanstack/react-query';
import createClient from 'openapi-fetch';
import { parseJson, stringifyJson } from '@/lib/jsonText';
import { holdTokens, setHoldToken } from './holdTokens';
import { ApiError, isPassing } from './problem';
import type { paths } from './schema';
import type { Problem } from './types';

export const API_ROOT = '/api/v1';
export const SESSION_KEY = ['session'];
const ANSWER_TIMEOUT_MS = 30_000;

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this machine or this network, whatever the browser thinks of the internet.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && isPassing(error),
    },
    mutations: { networkMode: 'always' },
  },
});

/** For a query that has a config in it: the default way of sharing rebuilds and reorders objects. */
export function keepIfSame(old: unknown, loaded: unknown): unknown {
  return stringifyJson(old) === stringifyJson(loaded) ? old : loaded;
}

/** The browser's own `json()` would round 64-bit integers and sort numeric keys. */
class ExactResponse extends Response {
  override async json(): Promise<unknown> {
    return parseJson(await this.text());
  }
}

async function exactFetch(request: Request): Promise<Response> {
  const response = await fetch(request, { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) });
  const body = await response.arrayBuffer();
  if (body.byteLength === 0) return new Response(null, response);
  // Without a length, the client would not call `json()`.
  const headers = new Headers(response.headers);
  headers.set('Content-Length', String(body.byteLength));
  return new ExactResponse(body, { status: response.status, headers });
}

type Routes = { [P in keyof paths as P extends `/api/v1${infer Rest}` ? Rest : never]: paths[P] };

export const api = createClient<Routes>({
  baseUrl: API_ROOT,
  fetch: exactFetch,
  bodySerializer: (value) => stringifyJson(value),
});

api.use({
  onRequest({ request, params }) {
    const token = holdTokens.get()[String(params.path?.id)];
    const needsToken = request.method !== 'GET' && !request.headers.has('Hold-Token');
    if (token && needsToken) request.headers.set('Hold-Token', token);
  },
  async onResponse({ response, params, schemaPath }) {
    if (response.ok) return;
    const problem: unknown = await response.json().catch(() => undefined);
    if (schemaPath === '/session') throw ApiError.fromBody(problem);
    throw refusal(problem, String(params.path?.id));
  },
  onError: () => new ApiError(),
});

/** Makes an error of a refusal, and follows up what it says of the sign-in, the role or a hold. */
export function refusal(body: unknown, templateId: string): ApiError {
  const error = ApiError.fromBody(body);
  const code: Problem['code'] | undefined = error.problem?.code;
  if (code === 'unauthenticated' || code === 'forbidden') {
    void queryClient.invalidateQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
  }
  if (code === 'hold_lost') setHoldToken(templateId, undefined);
  return error;
}

/** The body of an answer. Refusals have been thrown by now. */
export async function body<T>(answer: Promise<{ data?: T }>): Promise<T> {
  return (await answer).data as T;
}

export interface Page<T> {
  items: T[];
  next_cursor?: string | null;
}

type LoadPage<T> = (cursor: string | undefined) => Promise<{ data?: Page<T> }>;

export type PagedQuery<T> = UseInfiniteQueryOptions<
  Page<T>,
  Error,
  T[],
  unknown[],
  string | undefined
>;

/** A list that is loaded a page at a time, and read as one array. */
export function pagedQuery<T>(queryKey: unknown[], load: LoadPage<T>): PagedQuery<T> {
  return {
    queryKey,
    queryFn: ({ pageParam }) => body(load(pageParam)),
    initialPageParam: undefined,
    getNextPageParam: (page) => page.next_cursor,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  };
}

/** A whole list at once, up to `maxPages` pages of it, or up to the page with the last one needed. */
export async function loadPages<T>(
  maxPages: number,
  load: LoadPage<T>,
  isLast: (item: T) => boolean = () => false,
): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  for (let count = 0; count < maxPages; count++) {
    const page = await body(load(cursor));
    items.push(...page.items);
    if (!page.next_cursor || page.items.some(isLast)) break;
    cursor = page.next_cursor;
  }
  return items;
}
