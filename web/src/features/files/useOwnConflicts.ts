import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { loadRevision } from '@/api/revisions';
import { isBy, useSession } from '@/api/session';
import { acceptedBatches, retryJob } from '@/api/transfers';
import type { Job } from '@/api/types';
import { ownRevisionsIn, withColleagues } from './ownConflicts';

/** Once a job has shown as failed, only the operator sends it again. */
const shownAsFailed = new Set<string>();

interface Outcome {
  /** As the operator is to see it. */
  job: Job;
  /** It has failed, and only because of its author's earlier uploads. */
  isOwnConflict?: boolean;
}

/** A job that this tab sent replaces its author's earlier uploads without a question. */
export function useOwnConflicts(job: Job): Outcome {
  const { id, template, error } = job;
  const [conflicts, seen] = [error?.conflicts ?? [], error?.revision];
  const revisions = ownRevisionsIn(conflicts, job);
  const own = useQuery({
    queryKey: ['own revisions', template, revisions],
    queryFn: () => Promise.all(revisions.map((revision) => loadRevision(template, revision))),
    enabled: revisions.length > 0,
    staleTime: Infinity,
  });
  const others = withColleagues(conflicts, job, own.data ?? []);
  const isOwnConflict = conflicts.length > 0 && others.length === 0;
  const isSentHere = isBy(useSession().data, job) && acceptedBatches.has(id);
  const overrules = isOwnConflict && isSentHere && !shownAsFailed.has(id);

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

  if (overrules || (isSentHere && own.isLoading))
    return { job: { ...job, state: 'running', error: null } };
  if (!error || others.length === 0) return { job, isOwnConflict };
  return { job: { ...job, error: { ...error, conflicts: others } } };
}
