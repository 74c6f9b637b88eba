import type { UseQueryOptions } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import type { Checks } from '@/api/types';

export function checksQuery(id: string, revision: number): UseQueryOptions<Checks> {
  return {
    queryKey: ['checks', id, revision],
    queryFn: () =>
      body(api.GET('/templates/{id}/checks', { params: { path: { id }, query: { revision } } })),
    staleTime: Infinity,
  };
}
