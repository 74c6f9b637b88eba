/** A template is not found whether it is in the trash or erased. Only the trash's list tells which. */
import { skipToken, useQuery } from '@tanstack/react-query';
import { api, loadPages, queryClient } from './client';
import { isGone } from './problem';
import { useRights } from './rights';
import { loadTemplate } from './templates';
import type { TemplateSummary } from './types';

const [MAX_PAGES, PAGE_SIZE] = [10, 1000];
const REFRESH_EVERY_MS = 10_000;

/** Its entry in the trash, or why it has none. `unknown` is for a trash too large to search. */
export type Fate = TemplateSummary | 'restored' | 'purged' | 'unknown';

/** A page that asks about many templates at once loads it once. */
function loadTrash(q: string): Promise<TemplateSummary[]> {
  const query = { q, trashed: true, limit: PAGE_SIZE };
  return queryClient.fetchQuery({
    queryKey: ['trash', q],
    queryFn: () =>
      loadPages(MAX_PAGES, (cursor) =>
        api.GET('/templates', { params: { query: { ...query, cursor } } }),
      ),
  });
}

/** The name that it was last known by saves listing the whole trash. */
export async function loadFate(id: string, name = ''): Promise<Fate> {
  const trash = await loadTrash(name);
  const entry = trash.find((template) => template.id === id);
  if (entry) return entry;
  try {
    await loadTemplate(id);
    return 'restored';
  } catch (error) {
    if (!isGone(error)) throw error;
  }
  if (name) return loadFate(id);
  return trash.length < MAX_PAGES * PAGE_SIZE ? 'purged' : 'unknown';
}

/**
 * For a template that has just not been found. To somebody who cannot view every collection, one
 * that was erased looks like one that is out of their reach: both are `hidden`.
 */
export function useFate(id: string | undefined, name?: string): Fate | 'hidden' | undefined {
  const seesAll = useRights().hasEverywhere('viewer');
  const fate = useQuery({
    queryKey: ['templates', 'fate', id, seesAll],
    queryFn: id ? () => loadFate(id, name) : skipToken,
    gcTime: 0,
    refetchInterval: ({ state }) => state.data !== 'purged' && REFRESH_EVERY_MS,
  }).data;
  return fate === 'purged' && !seesAll ? 'hidden' : fate;
}
