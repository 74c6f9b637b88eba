import { api, loadPages, queryClient } from './client';
import { refreshGallery, refreshTemplate } from './templates';
import type { Release } from './types';

/** The most templates that one release takes. */
export const MAX_JOINT = 500;
export const SCHEDULE_KEY = ['schedule'];

/** A template has at most 5,000 schedules. */
const [MAX_PAGES, PAGE_SIZE] = [5, 1000];

/** The releases that are still to go live, in the order in which they will. */
export async function loadSchedules(id: string): Promise<Release[]> {
  const query = { state: 'scheduled', limit: PAGE_SIZE } as const;
  const newestFirst = await loadPages(MAX_PAGES, (cursor) =>
    api.GET('/templates/{id}/releases', { params: { path: { id }, query: { ...query, cursor } } }),
  );
  return newestFirst.reverse().sort((a, b) => Date.parse(a.publish_at) - Date.parse(b.publish_at));
}

/** All that shows these templates' releases. */
export async function refreshReleases(ids: string[]): Promise<void> {
  await Promise.all([
    ...ids.map((id) => refreshTemplate(id, 'head', 'releases')),
    refreshGallery(),
    queryClient.invalidateQueries({ queryKey: SCHEDULE_KEY }),
  ]);
}
