import { api, loadPages } from './client';
import type { Release } from './types';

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
