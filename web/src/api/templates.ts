/** What several features read about one template. */
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { asObject, type JsonObject } from '@/lib/json';
import { api, API_ROOT, body, loadPages, queryClient } from './client';
import type { Asset, Diff, Template } from './types';

/** Says where `asset:` strings are to be looked up. */
export interface AssetSource {
  id: string;
  assets_revision: number;
}

/** The parts of a template that can change, and so be loaded again. */
export type Topic = 'head' | 'revisions' | 'releases' | 'uploads';

export function templateKey(id: string, topic: Topic): unknown[] {
  return ['template', id, topic];
}

export async function refreshTemplate(id: string, ...topics: Topic[]): Promise<void> {
  await Promise.all(
    topics.map((topic) => queryClient.invalidateQueries({ queryKey: templateKey(id, topic) })),
  );
}

export function loadTemplate(id: string): Promise<Template> {
  return body(api.GET('/templates/{id}', { params: { path: { id } } }));
}

export function useTemplate(id: string): UseQueryResult<Template> {
  return useQuery({ queryKey: templateKey(id, 'head'), queryFn: () => loadTemplate(id) });
}

export function useConfigAt(id: string, revision: number): UseQueryResult<JsonObject> {
  const params = { path: { id }, query: { revision } };
  return useQuery({
    queryKey: ['config', id, revision],
    queryFn: async () => asObject(await body(api.GET('/templates/{id}/config', { params }))),
    staleTime: Infinity,
  });
}

export function useDiff(id: string, from: number, to: number): UseQueryResult<Diff> {
  const params = { path: { id }, query: { from, to } };
  return useQuery({
    queryKey: ['diff', id, from, to],
    queryFn: () => body(api.GET('/templates/{id}/diff', { params })),
    staleTime: Infinity,
  });
}

const MAX_ASSET_PAGES = 200;

/** Every file, by path. The last list stays up while the next one loads. */
export function useAssets({ id, assets_revision: revision }: AssetSource): UseQueryResult<Asset[]> {
  return useQuery({
    queryKey: ['assets', id, revision],
    queryFn: () =>
      loadPages(MAX_ASSET_PAGES, (cursor) =>
        api.GET('/templates/{id}/assets', {
          params: { path: { id }, query: { revision, cursor, limit: 1000 } },
        }),
      ),
    staleTime: Infinity,
    placeholderData: (last, query) => (query?.queryKey[1] === id ? last : undefined),
  });
}

/** The revision is in the URL, so new bytes are never hidden by the browser's cache. */
export function assetUrl({ id, assets_revision }: AssetSource, path: string): string {
  // As a segment of its own, `..` would lead out of the template's files.
  const separator = path.split('/').includes('..') ? '%2F' : '/';
  const escaped = path.split('/').map(encodeURIComponent).join(separator);
  return `${API_ROOT}/templates/${id}/assets/${escaped}?revision=${assets_revision}`;
}

export function exportUrl(id: string): string {
  return `${API_ROOT}/templates/${id}/export`;
}
