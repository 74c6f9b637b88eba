import { api, loadPages, queryClient } from './client';
import { refreshGallery, refreshTemplate } from './templates';
import type { Release } from './types';

/** The most templates that one release takes. */
export const MAX_JOINT = 500;
export const MAX_NOTE_LENGTH = 500;
export const SCHEDULE_KEY = ['schedule'];
export const REVIEWS_KEY = ['reviews'];

/** A template has at most 5,000 schedules. */
const [MAX_PAGES, PAGE_SIZE] = [5, 1000];

function loadReleases(id: string, state: Release['state']): Promise<Release[]> {
  const query = { state, limit: PAGE_SIZE };
  return loadPages(MAX_PAGES, (cursor) =>
    api.GET('/templates/{id}/releases', { params: { path: { id }, query: { ...query, cursor } } }),
  );
}

/** The releases that are still to go live, in the order in which they will. */
export async function loadSchedules(id: string): Promise<Release[]> {
  const newestFirst = await loadReleases(id, 'scheduled');
  return newestFirst.reverse().sort((a, b) => Date.parse(a.publish_at) - Date.parse(b.publish_at));
}

/** The releases that wait for approval. */
export function loadWaiting(id: string): Promise<Release[]> {
  return loadReleases(id, 'in_review');
}

/** The time that was asked for it. Nothing if it was to go live at once, or once approved. */
export function startOf({ publish_at, created_at }: Release): string | undefined {
  return Date.parse(publish_at) > Date.parse(created_at) ? publish_at : undefined;
}

/** The page of the review that a release is part of. */
export function reviewLink({ template, id }: Release): string {
  return `/reviews/${template}/${id}`;
}

/** All that shows these templates' releases. */
export async function refreshReleases(ids: string[]): Promise<void> {
  await Promise.all([
    ...ids.map((id) => refreshTemplate(id, 'head', 'releases')),
    refreshGallery(),
    queryClient.invalidateQueries({ queryKey: SCHEDULE_KEY }),
    queryClient.invalidateQueries({ queryKey: REVIEWS_KEY }),
  ]);
}
