/** Whether a release would wait for approval. The server has the same rule, and the last word. */
import { api, loadPages } from '@/api/client';
import { loadCollections } from '@/api/collections';
import { unlessGone } from '@/api/problem';
import { loadTemplate } from '@/api/templates';
import type { JointRelease, Release, TemplateSummary } from '@/api/types';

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

type Rule = (template: TemplateSummary, revision: number) => Promise<boolean>;

/** Tells whether a revision needs review, by the collections as they are now. */
export async function loadReviewRule(): Promise<Rule> {
  const reviewed = (await loadCollections()).filter((it) => it.require_review).map((it) => it.name);
  return async ({ id, collection }, revision) =>
    reviewed.includes(collection) && !(await wasApprovedAndLive(id, revision));
}

/** Whether the server would take it with no review. It refuses one with a template that is gone. */
export async function skipsReview({ items }: JointRelease): Promise<boolean> {
  const needsReview = await loadReviewRule();
  for (const { template: id, revision } of items) {
    const template = await loadTemplate(id).catch(unlessGone);
    if (!template || (await needsReview(template, revision))) return false;
  }
  return true;
}
