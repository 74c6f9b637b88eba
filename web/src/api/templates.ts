/** What several features read about one template. */
import { queryOptions, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { asObject, type JsonObject } from '@/lib/json';
import { parseJson, stringifyJson } from '@/lib/jsonText';
import { Schema } from '@/lib/schema';
import { api, API_ROOT, body, keepIfSame, loadPages, queryClient } from './client';
import type { Asset, Diff, Template, TemplateSummary } from './types';

/** Says where `asset:` strings are to be looked up. */
export interface AssetSource {
  id: string;
  assets_revision: number;
  /** Each path is that of a public URL, as in a room's look. */
  isDelivered?: boolean;
  /** Files that are another template's, as in a variant that is yet to be updated. */
  borrowed?: { from: AssetSource; paths: ReadonlySet<string> };
}

/** Where this one file is. */
export function sourceOf(source: AssetSource, path: string): AssetSource {
  return source.borrowed?.paths.has(path) ? source.borrowed.from : source;
}

/** Its schema is `chat-room`, or extends that. */
export function isChatRoom(template: TemplateSummary): boolean {
  return template.extends === 'chat-room';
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

/** Every list of templates. */
export function refreshGallery(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['templates'] });
}

export function loadTemplate(id: string): Promise<Template> {
  return body(api.GET('/templates/{id}', { params: { path: { id } } }));
}

export function useTemplate(id: string): UseQueryResult<Template> {
  return useQuery({
    queryKey: templateKey(id, 'head'),
    queryFn: () => loadTemplate(id),
    structuralSharing: keepIfSame,
  });
}

/** No event tells of a replaced schema, so it is asked for again. */
const SCHEMA_REFRESH_MS = 10_000;

const toSchema = (text: string): Schema => new Schema(parseJson(text));

/** With all that it extends. It stays the same object for as long as the schema's text does. */
export function useSchema(name: string | undefined, enabled = true): UseQueryResult<Schema> {
  const params = { path: { name: name ?? '' }, query: { composed: true } };
  return useQuery({
    queryKey: ['schema', name],
    queryFn: async () => stringifyJson(await body(api.GET('/schemas/{name}', { params }))),
    select: toSchema,
    enabled: enabled && name !== undefined,
    refetchInterval: SCHEMA_REFRESH_MS,
  });
}

export function useConfigAt(
  id: string,
  revision: number,
  enabled = true,
): UseQueryResult<JsonObject> {
  const params = { path: { id }, query: { revision } };
  return useQuery({
    queryKey: ['config', id, revision],
    queryFn: async () => asObject(await body(api.GET('/templates/{id}/config', { params }))),
    staleTime: Infinity,
    enabled,
  });
}

export function loadDiff(id: string, from: number, to: number): Promise<Diff> {
  return body(api.GET('/templates/{id}/diff', { params: { path: { id }, query: { from, to } } }));
}

export function useDiff(id: string, from: number, to: number): UseQueryResult<Diff> {
  return useQuery({
    queryKey: ['diff', id, from, to],
    queryFn: () => loadDiff(id, from, to),
    staleTime: Infinity,
  });
}

const MAX_ASSET_PAGES = 200;

function assetsQuery({ id, assets_revision: revision }: AssetSource) {
  return queryOptions({
    queryKey: ['assets', id, revision],
    queryFn: () =>
      loadPages(MAX_ASSET_PAGES, (cursor) =>
        api.GET('/templates/{id}/assets', {
          params: { path: { id }, query: { revision, cursor, limit: 1000 } },
        }),
      ),
    staleTime: Infinity,
  });
}

/** Every file, by path. */
export function loadAssets(source: AssetSource): Promise<Asset[]> {
  return queryClient.fetchQuery(assetsQuery(source));
}

/** The last list stays up while the next one loads. */
export function useAssets(source: AssetSource, enabled = true): UseQueryResult<Asset[]> {
  return useQuery({
    ...assetsQuery(source),
    enabled,
    placeholderData: (last, query) => (query?.queryKey[1] === source.id ? last : undefined),
  });
}

/** The revision is in the URL, so new bytes are never hidden by the browser's cache. */
export function assetUrl(source: AssetSource, path: string): string {
  // As a segment of its own, `..` would lead out of the template's files.
  const separator = path.split('/').includes('..') ? '%2F' : '/';
  const escaped = path.split('/').map(encodeURIComponent).join(separator);
  if (source.isDelivered) return `/${escaped}`;
  const { id, assets_revision } = sourceOf(source, path);
  return `${API_ROOT}/templates/${id}/assets/${escaped}?revision=${assets_revision}`;
}

export function exportUrl(id: string): string {
  return `${API_ROOT}/templates/${id}/export`;
}
