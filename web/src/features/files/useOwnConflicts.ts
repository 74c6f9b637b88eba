import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { loadRevision } from '@/api/revisions';
import { isBy, useSession } from '@/api/session';
import { acceptedBatches, retryJob } from '@/api/transfers';
import type { Job, Revision } from '@/api/types';
import { exportOf } from './contents';
import { isByAuthor, ownRevisionsIn, withColleagues } from './ownConflicts';

/** Once a job has shown as failed, only the operator sends it again. */
const shownAsFailed = new Set<string>();

interface Outcome {
  /** As the operator is to see it. */
  job: Job;
  /** It has failed, and only because of its author's other changes. */
  isOwnConflict?: boolean;
}

/**
 * Those of `revisions` that this tab made from the same export as `job`. Any other may carry a
 * colleague's work under one's own name: their job, sent again, or a newer export with their values.
 */
async function fromSameExport({ id, template }: Job, revisions: number[]): Promise<Revision[]> {
  const [source, same] = [await exportOf(acceptedBatches.get(id)), [] as Revision[]];
  for (const revision of source ? revisions : []) {
    const entry = await loadRevision(template, revision);
    if (entry.job && (await exportOf(acceptedBatches.get(entry.job))) === source) same.push(entry);
  }
  return same;
}

/** An export that this tab drops again replaces what it brought before, without a question. */
export function useOwnConflicts(job: Job): Outcome {
  const { id, error } = job;
  const [conflicts, seen] = [error?.conflicts ?? [], error?.revision];
  const isSentHere = isBy(useSession().data, job) && acceptedBatches.has(id);
  const revisions = isSentHere ? ownRevisionsIn(conflicts, job) : [];
  const own = useQuery({
    queryKey: ['own revisions', id, revisions],
    queryFn: () => fromSameExport(job, revisions),
    enabled: revisions.length > 0,
    staleTime: Infinity,
  });
  const others = withColleagues(conflicts, job, own.data ?? []);
  const overrules = conflicts.length > 0 && others.length === 0 && !shownAsFailed.has(id);

  const { mutate: overrule } = useMutation({
    mutationFn: (revision: number) => retryJob(job, revision),
    onError: () => shownAsFailed.add(id),
  });
  useEffect(() => {
    if (overrules && seen) overrule(seen);
  }, [overrules, seen, overrule]);
  useEffect(() => {
    if (own.isError) shownAsFailed.add(id);
  }, [own.isError, id]);

  if (overrules || own.isLoading) return { job: { ...job, state: 'running', error: null } };
  if (!error || conflicts.length === 0) return { job };
  return {
    job: others.length > 0 ? { ...job, error: { ...error, conflicts: others } } : job,
    isOwnConflict: conflicts.every((conflict) => isByAuthor(conflict, job)),
  };
}
