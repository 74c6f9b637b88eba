import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, pagedQuery, queryClient, type PagedQuery } from '@/api/client';
import { isGone, unlessGone } from '@/api/problem';
import type { Delivery, EventType, CreatedWebhook, Webhook } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';

const REFRESH_EVERY_MS = 2000;
const KEY = 'webhooks';

const refresh = (): Promise<void> => queryClient.invalidateQueries({ queryKey: [KEY] });

export const webhooksQuery: PagedQuery<Webhook> = {
  ...pagedQuery([KEY], () => api.GET('/webhooks')),
  refetchInterval: REFRESH_EVERY_MS,
};

export function useWebhook(id: string): UseQueryResult<Webhook> {
  return useQuery({
    queryKey: [KEY, id],
    queryFn: () => body(api.GET('/webhooks/{id}', { params: { path: { id } } })),
    refetchInterval: ({ state }) => !isGone(state.error) && REFRESH_EVERY_MS,
  });
}

export function deliveriesQuery(id: string, state?: Delivery['state']): PagedQuery<Delivery> {
  return {
    ...pagedQuery([KEY, id, 'deliveries', state], (cursor) =>
      api.GET('/webhooks/{id}/deliveries', {
        params: { path: { id }, query: { state, cursor, limit: 20 } },
      }),
    ),
    // Each refresh reads every page that is shown, so the requests a second stay the same.
    refetchInterval: ({ state }) => REFRESH_EVERY_MS * (state.data?.pages.length ?? 1),
  };
}

export async function addWebhook(
  url: string,
  events: EventType[],
  headers: KeyHeader,
): Promise<CreatedWebhook> {
  const added = await body(api.POST('/webhooks', { body: { url, events }, headers }));
  await refresh();
  return added;
}

export async function deleteWebhook(id: string): Promise<void> {
  await api.DELETE('/webhooks/{id}', { params: { path: { id } } }).catch(unlessGone);
  await refresh();
}

export async function resend(id: string, delivery: string, headers: KeyHeader): Promise<void> {
  const params = { path: { id, delivery } };
  await api.POST('/webhooks/{id}/deliveries/{delivery}/resend', { params, headers });
  await refresh();
}
