/** Calling off all of a joint release, be it scheduled or in review. */
import { api } from '@/api/client';
import { problemOf } from '@/api/problem';
import { refreshReleases } from '@/api/releases';
import type { KeyHeader } from '@/api/useOnce';
import { t } from './text';

export function callOffGroup(group: string, ids: string[], headers: KeyHeader): Promise<unknown> {
  return api
    .DELETE('/releases/{group}', { params: { path: { group } }, headers })
    .finally(() => refreshReleases(ids));
}

export function describeGroupRefusal(error: unknown): string | false {
  const code = problemOf(error)?.code;
  return code === 'forbidden' ? t.groupOutOfReach : code === 'wrong_state' && t.tooLateToCallOff;
}
