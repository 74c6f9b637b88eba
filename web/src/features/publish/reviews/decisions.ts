/** Sending a decision. An approval is for what the page showed, or it is not given. */
import { api } from '@/api/client';
import { problemOf } from '@/api/problem';
import { startOf } from '@/api/releases';
import type { JointRelease, Release, ReviewRequest } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { findObstacles } from '../obstacles';
import type { Question } from '../usePublish';
import { waitingOf } from './request';

export interface Shown {
  request: ReviewRequest;
  lead: Release;
  note: string;
}

const paramsOf = ({ template, id }: Release) => ({ path: { id: template, release: id } });

export async function reject({ lead, note }: Shown, headers: KeyHeader): Promise<void> {
  const options = { params: paramsOf(lead), headers, body: { note } };
  await api.POST('/templates/{id}/releases/{release}/reject', options);
}

export async function approve(
  { request, lead, note }: Shown,
  headers: KeyHeader,
  pending?: JointRelease['pending'],
): Promise<void> {
  const replaces = Object.fromEntries(
    waitingOf(request).map(({ release, replaces }) => [release.template, replaces]),
  );
  const body = { note: note || undefined, replaces, pending };
  const options = { params: paramsOf(lead), headers, body };
  await api.POST('/templates/{id}/releases/{release}/approve', options);
}

/** The schedule that has taken the request's very instant. One that would undo it comes later. */
export function rivalOf(error: unknown, { publish_at }: Release): Release | undefined {
  return problemOf(error)?.scheduled?.find((other) => other.publish_at === publish_at);
}

export function isUndoneBySchedule(error: unknown, lead: Release): boolean {
  return !!problemOf(error)?.scheduled?.length && !rivalOf(error, lead);
}

/** Every schedule that would undo the request, of which the server names only one template's. */
export async function askAboutSchedules(shown: Shown): Promise<Question> {
  const items = waitingOf(shown.request).map(({ release: { template, revision }, replaces }) => ({
    template,
    revision,
    replaces,
  }));
  // Ends are no part of this question: the page has the server's word on them.
  const request = { items, publish_at: startOf(shown.lead), ends_at: null };
  const obstacles = (await findObstacles(request, {}))
    .filter(({ undoneBy }) => undoneBy.length > 0)
    .map((obstacle) => ({ ...obstacle, hasNewEnd: false }));
  return { request, seenEnds: {}, obstacles };
}
