import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body } from './client';

/** No event tells of a room's choice, so it is asked for again. */
const USAGE_REFRESH_MS = 60_000;

/** How many rooms have chosen a template as their theme. */
export function useRoomCount(id: string): UseQueryResult<number> {
  const params = { path: { id } };
  return useQuery({
    queryKey: ['usage', id],
    queryFn: async () => (await body(api.GET('/templates/{id}/usage', { params }))).rooms,
    refetchInterval: USAGE_REFRESH_MS,
  });
}
