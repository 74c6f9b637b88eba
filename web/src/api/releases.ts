import { api, loadPages } from './client';
import type { Release } from './types';

const MAX_PAGES = 10;

/** The releases that are still to go live, soonest first. */
export async function loadSchedules(id: string): Promise<Release[]> {
  const releases = await loadPages(MAX_PAGES, (cursor) =>
    api.GET('/templates/{id}/releases', {
      params: { path: { id }, query: { cursor, limit: 1000 } },
    }),
  );
  // The list is newest first, and of two for one instant, the newer goes live last.
  return releases
    .filter(({ state }) => state === 'scheduled')
    .reverse()
    .sort((a, b) => Date.parse(a.publish_at) - Date.parse(b.publish_at));
}
