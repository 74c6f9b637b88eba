/** What several features need of a variant and its parent. */
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, keepIfSame, loadPages } from './client';
import { loadTemplate, refreshTemplate, templateKey } from './templates';
import type { Template, TemplateSummary } from './types';
import type { KeyHeader } from './useOnce';

/** A template's events tell nothing of its parent or its variants, so they are asked for again. */
export const KIN_REFRESH_MS = 10_000;

/** A variant's paths are JSON Pointers for its fields, and plain paths for its files. */
export function isFieldPath(path: string): boolean {
  return path === '' || path.startsWith('/');
}

export function byName(a: { name: string }, b: { name: string }): number {
  return a.name.localeCompare(b.name, undefined, { numeric: true });
}

const [MAX_PAGES, PAGE_SIZE] = [10, 1000];

/** By name, so that none moves when it is edited. */
export async function loadVariants(parent: string): Promise<TemplateSummary[]> {
  const variants = await loadPages(MAX_PAGES, (cursor) =>
    api.GET('/templates', { params: { query: { parent, cursor, limit: PAGE_SIZE } } }),
  );
  return variants.sort(byName);
}

/** The parent as it is now. It is not found while it is in the trash. */
export function useParentHead(id: string): UseQueryResult<Template> {
  return useQuery({
    queryKey: templateKey(id, 'head'),
    queryFn: () => loadTemplate(id),
    structuralSharing: keepIfSame,
    refetchInterval: KIN_REFRESH_MS,
  });
}

/** Makes fields or files follow the parent again, unless somebody has changed them since `base`. */
export function resetPaths(
  id: string,
  base: number,
  paths: string[],
  headers: KeyHeader,
): Promise<{ revision: number; config: unknown }> {
  const params = { path: { id }, query: { base } };
  const answer = body(api.POST('/templates/{id}/reset', { headers, params, body: { paths } }));
  return answer.finally(() => refreshTemplate(id, 'head'));
}
