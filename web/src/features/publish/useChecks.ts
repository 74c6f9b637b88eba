import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import type { Checks } from '@/api/types';
import { useWorkspace } from '@/ui/workspace';

export function useChecks(revision: number): UseQueryResult<Checks> {
  const { id } = useWorkspace().template;
  return useQuery({
    queryKey: ['checks', id, revision],
    queryFn: () =>
      body(api.GET('/templates/{id}/checks', { params: { path: { id }, query: { revision } } })),
    staleTime: Infinity,
  });
}
