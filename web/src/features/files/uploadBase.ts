/** The revision that an upload is merged against. */
import { useState } from 'react';
import { api, loadPages } from '@/api/client';
import { useSession } from '@/api/session';
import type { Revision } from '@/api/types';
import { useWorkspace } from '@/ui/workspace';

type Authored = Pick<Revision, 'revision' | 'author'>;

/** Moves on from `seen` through the operator's own revisions, and stops at anybody else's. */
export function lastSeen(seen: number, recent: Authored[], operator: string | undefined): number {
  const own = new Set(
    recent.filter(({ author }) => author === operator).map(({ revision }) => revision),
  );
  let last = seen;
  while (own.has(last + 1)) last++;
  return last;
}

/**
 * Not the newest revision: the page shows no config, and a file chooser hides the files, so a
 * batch would replace what a colleague has saved since the page opened without anyone seeing it.
 */
export function useUploadBase(): () => Promise<number> {
  const { id, revision } = useWorkspace().template;
  const operator = useSession().data?.name;
  const [seen, setSeen] = useState(revision);
  return async () => {
    // Without the list the base stays older, which can only raise a conflict.
    const recent = await loadPages(1, () =>
      api.GET('/templates/{id}/revisions', { params: { path: { id }, query: { limit: 50 } } }),
    ).catch(() => []);
    const base = lastSeen(seen, recent, operator);
    setSeen(base);
    return base;
  };
}
