import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ApiError, mayPassLater, problemOf } from '@/api/problem';
import { useRights } from '@/api/rights';
import { isBy, useSession } from '@/api/session';
import { cancelJob, retryJob } from '@/api/transfers';
import type { Job } from '@/api/types';
import { onFirstClick } from '@/ui/doubleClick';
import { isActive } from '@/ui/JobBadge';
import { notifyError } from '@/ui/states';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { JobConflictDialog } from './JobConflictDialog';
import { t } from './text';

function notifyUncancelled(error: unknown): void {
  if (problemOf(error)?.code !== 'wrong_state') return notifyError(error);
  notifications.show({ message: t.tooLate, color: 'red', autoClose: false });
}

/** The one thing that can still be done about a job, if there is one. */
export function JobAction({ job }: { job: Job }): ReactNode {
  const { template, canEdit } = useWorkspace();
  const [{ hasIn }, me] = [useRights(), useSession().data];
  const [compared, setCompared] = useState<Job>();
  const cancel = useMutation({ mutationFn: () => cancelJob(job), onError: notifyUncancelled });
  const retry = useMutation({ mutationFn: () => retryJob(job), onError: notifyError });

  const offer = (): [label: string, act: () => void] | false => {
    // Under a hold, even the job's own, its author and admins may still cancel it.
    const mayCancel = canEdit || hasIn(template.collection, isBy(me, job) ? 'editor' : 'admin');
    if (isActive(job)) return mayCancel && [common.cancel, () => cancel.mutate()];
    if (!canEdit || job.state !== 'failed' || !job.error) return false;
    if (job.error.conflicts?.length) return [t.compare, () => setCompared(job)];
    return mayPassLater(new ApiError(job.error)) && [common.retry, () => retry.mutate()];
  };
  const [label, act] = offer() || [];
  return (
    <>
      {label && (
        <Button
          size="compact-xs"
          variant="default"
          flex="none"
          loading={cancel.isPending || retry.isPending}
          onClick={act && onFirstClick(act)}
        >
          {label}
        </Button>
      )}
      {compared?.error?.revision && (
        <JobConflictDialog
          job={compared}
          seen={compared.error.revision}
          onClose={() => setCompared(undefined)}
        />
      )}
    </>
  );
}
