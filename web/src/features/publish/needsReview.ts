/** Whether a release would wait for approval. The server has the same rule, and the last word. */
import { api, loadPages } from '@/api/client';
import type { Release } from '@/api/types';

const [MAX_PAGES, PAGE_SIZE] = [20, 250];
const HAS_BEEN_LIVE: Release['state'][] = ['live', 'replaced', 'withdrawn'];

/** Such a revision needs no review again, so that a roll-back waits for nobody. */
export async function wasApprovedAndLive(id: string, revision: number): Promise<boolean> {
  const isProof = (release: Release): boolean =>
    release.revision === revision && !!release.review && HAS_BEEN_LIVE.includes(release.state);
  const releases = await loadPages(
    MAX_PAGES,
    (cursor) =>
      api.GET('/templates/{id}/releases', {
        params: { path: { id }, query: { cursor, limit: PAGE_SIZE } },
      }),
    isProof,
  );
  return releases.some(isProof);
}
