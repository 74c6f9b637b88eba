/**
 * What a file's URL would give, asked before it is shown. A picture in a page cannot tell a busy
 * node from a missing file, and the browser's cache goes on showing one that was taken down.
 */
import { queryOptions, useQuery } from '@tanstack/react-query';
import { narrowerThan, type RenditionWidth } from '@/lib/renditions';
import { queryClient } from './client';
import { ApiError, isPassingStatus } from './problem';
import { assetUrl, type AssetSource } from './templates';

/** For each of many pictures on a page. Eighteen of the usual size come to under 1.5 MB. */
const THRIFT = { usualBytes: 80_000, maxBytes: 300_000 };
/** No event tells of a takedown, so it is asked again. */
const FRESH_FOR_MS = 60_000;
/** With the default back-off, a busy node has a minute. */
const RETRIES = 6;

export type Media =
  | { state: 'ready'; url: string; contentType: string; bytes: number }
  | { state: 'taken down' | 'unavailable' };

export interface MediaWish {
  width: RenditionWidth;
  /** A heavy picture comes narrower, or not at all. */
  isThrifty?: boolean;
}

async function probe(url: string, signal: AbortSignal): Promise<Media> {
  // A first rendition is slow, and must not keep a save waiting for a connection.
  const request = { method: 'HEAD', cache: 'no-store', priority: 'low', signal } as const;
  const { ok, status, headers } = await fetch(url, request);
  if (status === 401 || isPassingStatus(status)) throw new ApiError();
  if (!ok) return { state: status === 410 ? 'taken down' : 'unavailable' };
  const contentType = headers.get('Content-Type') ?? '';
  return { state: 'ready', url, contentType, bytes: Number(headers.get('Content-Length')) };
}

export async function findMedia(
  probeAt: (width: RenditionWidth) => Promise<Media>,
  { width, isThrifty }: MediaWish,
): Promise<Media> {
  const media = await probeAt(width);
  if (!isThrifty || media.state !== 'ready' || media.bytes <= THRIFT.usualBytes) return media;
  const narrower = media.contentType === 'image/webp' && narrowerThan(width);
  if (narrower) return findMedia(probeAt, { width: narrower, isThrifty });
  return media.bytes <= THRIFT.maxBytes ? media : { state: 'unavailable' };
}

function mediaQuery(source: AssetSource, path: string, wish: MediaWish) {
  const url = assetUrl(source, path);
  const withQuery = url + (url.includes('?') ? '&' : '?');
  return queryOptions({
    queryKey: ['media', `${source.id}/${path}`, url, wish] as const,
    queryFn: ({ signal }) => findMedia((width) => probe(`${withQuery}w=${width}`, signal), wish),
    staleTime: FRESH_FOR_MS,
    retry: RETRIES,
  });
}

export function loadMedia(source: AssetSource, path: string, wish: MediaWish): Promise<Media> {
  return queryClient.fetchQuery(mediaQuery(source, path, wish));
}

/** Nothing without a path, or before the first answer. A path's last stays while its next loads. */
export function useMedia(
  source: AssetSource,
  path: string | undefined,
  wish: MediaWish,
  isPaused = false,
): Media | undefined {
  const query = mediaQuery(source, path ?? '', wish);
  const { data, isError } = useQuery({
    ...query,
    enabled: path !== undefined && !isPaused,
    refetchInterval: FRESH_FOR_MS,
    placeholderData: (last, of) => (of?.queryKey[1] === query.queryKey[1] ? last : undefined),
  });
  if (path === undefined) return undefined;
  return data ?? (isError ? { state: 'unavailable' } : undefined);
}
