import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAssets } from '@/api/templates';
import { acceptedBatches, retryJob, sendBatch } from '@/api/transfers';
import type { Job } from '@/api/types';
import { ConflictList } from '@/ui/ConflictList';
import { FormDialog } from '@/ui/FormDialog';
import { BatchPicture } from './BatchPicture';
import { contentsOf, repack } from './contents';
import { giveWay } from './giveWay';
import { t } from './text';

interface JobConflictDialogProps {
  job: Job;
  /** The revision at which the job met its conflicts. */
  seen: number;
  onClose: () => void;
}

export function JobConflictDialog({ job, seen, onClose }: JobConflictDialogProps): ReactNode {
  const conflicts = job.error?.conflicts ?? [];
  const batch = acceptedBatches.get(job.id);
  const rest = useQuery({
    queryKey: ['rest of batch', job.id, seen],
    queryFn: async () =>
      batch && !batch.replaces ? giveWay(await contentsOf(batch), job, seen) : [],
    retry: false,
    gcTime: 0,
  }).data;
  const keepTheirs = batch && rest?.length ? () => repack(batch, rest).then(sendBatch) : undefined;

  // An export is merged against a revision of its own, whatever base it was sent on.
  const atBase = useAssets({ id: job.template, assets_revision: batch?.base ?? seen }).data;
  const hashes = new Map(atBase?.map(({ path, sha256 }) => [path, sha256]));
  const isBase = conflicts.every(
    ({ kind, path, base }) => kind !== 'file' || hashes.get(path) === base,
  );
  return (
    <FormDialog
      size={680}
      title={t.conflictTitle}
      submitLabel={t.overrule}
      action={() => retryJob(job, seen)}
      alternative={keepTheirs && { label: t.keepTheirs, action: keepTheirs }}
      onClose={onClose}
    >
      {keepTheirs && t.conflictHint}
      <ConflictList
        conflicts={conflicts}
        revisions={{ base: isBase ? batch?.base : undefined, theirs: seen }}
        yourFile={batch && ((path) => <BatchPicture batch={batch} path={path} />)}
      />
    </FormDialog>
  );
}
