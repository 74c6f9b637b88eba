/** Stored bytes, by their SHA-256, whichever templates have them. */
import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, queryClient } from './client';
import { ApiError, isPassingStatus } from './problem';
import type { BlobReport, PublicUrls } from './types';

/** A takedown makes no revision, so what is kept by revision has to be loaded again. */
function refreshFiles(): void {
  for (const kind of ['assets', 'media', 'lottie'])
    void queryClient.invalidateQueries({ queryKey: [kind] });
}

export async function loadBlob(sha256: string): Promise<BlobReport> {
  const report = await body(api.GET('/blobs/{sha256}', { params: { path: { sha256 } } }));
  // It may be news to this page.
  if (report.takedown) refreshFiles();
  return report;
}

/** A room's picture has its hash as its ETag. Nothing if no room shows it now. */
export async function hashOfRoomPicture(path: string): Promise<string | undefined> {
  const { ok, status, headers } = await fetch(path, { method: 'HEAD', cache: 'no-store' });
  if (isPassingStatus(status)) throw new ApiError();
  return ok ? /[\da-f]{64}/.exec(headers.get('ETag') ?? '')?.[0] : undefined;
}

export function useBlob(sha256: string | undefined): UseQueryResult<BlobReport> {
  const queryFn = sha256 ? () => loadBlob(sha256) : skipToken;
  return useQuery({ queryKey: ['blob', sha256], queryFn, gcTime: 0 });
}

/** Answers with the URLs that a CDN may still serve. */
export function takeDown(sha256: string, reason: string): Promise<PublicUrls> {
  const request = { params: { path: { sha256 } }, body: { reason } };
  return body(api.DELETE('/blobs/{sha256}', request)).finally(refreshFiles);
}
