import { Anchor, Button, Group, Progress, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useInfiniteQuery, useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, pagedQuery } from '@/api/client';
import { holdHeader } from '@/api/holdTokens';
import { ApiError } from '@/api/problem';
import { refreshTemplate, templateKey } from '@/api/templates';
import type { Job } from '@/api/types';
import { ConflictList } from '@/ui/ConflictList';
import { FormDialog } from '@/ui/FormDialog';
import { isActive, JobBadge } from '@/ui/JobBadge';
import { Loaded, LoadMore, notifyError } from '@/ui/states';
import { common, jobStateText } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { useWorkspace } from '@/ui/workspace';
import { FileNotes, UploadError } from './FileNotes';
import classes from './files.module.css';
import { t } from './text';

/** Events bring progress; this covers one that went missing. */
const POLL_EVERY_MS = 2000;

function cancelJob({ id: job, template }: Job): Promise<unknown> {
  const cancelled = api.DELETE('/uploads/{job}', { params: { path: { job } } });
  return cancelled.finally(() => refreshTemplate(template, 'uploads'));
}

/** With `seen`, the job wins over the values as they were at that revision, and no later ones. */
function retryJob({ id: job, template }: Job, seen?: number): Promise<unknown> {
  const request = { params: { path: { job }, query: { seen } }, headers: holdHeader(template) };
  return api
    .POST('/uploads/{job}/retry', request)
    .finally(() => refreshTemplate(template, 'uploads'));
}

function JobAction({ job }: { job: Job }): ReactNode {
  const [comparing, { open, close }] = useDisclosure();
  const active = isActive(job);
  const act = useMutation({
    mutationFn: () => (active ? cancelJob(job) : retryJob(job)),
    onError: notifyError,
  });
  const { conflicts = [], revision, code } = job.error ?? {};
  const seen = revision ?? undefined;
  // Bad files are as bad the second time.
  if (!active && (job.state !== 'failed' || code === 'invalid_batch')) return null;
  return (
    <>
      <Button
        size="compact-xs"
        variant="default"
        flex="none"
        loading={act.isPending}
        onClick={conflicts.length > 0 ? open : () => act.mutate()}
      >
        {active ? common.cancel : conflicts.length > 0 ? t.compare : common.retry}
      </Button>
      {comparing && (
        <FormDialog
          size={680}
          title={t.conflictTitle}
          submitLabel={t.overrule}
          action={() => retryJob(job, seen)}
          onClose={close}
        >
          <ConflictList conflicts={conflicts} revisions={{ theirs: seen }} />
        </FormDialog>
      )}
    </>
  );
}

function JobRow({ job }: { job: Job }): ReactNode {
  const { canEdit } = useWorkspace();
  const { files_checked, files_done, files_total, skipped, revision, error } = job;
  // Every file is checked, and then every file is stored.
  const share = (files_checked + files_done) / (2 * Math.max(files_total, 1));
  return (
    <article className={classes.upload}>
      <Group gap="xs" wrap="nowrap">
        <JobBadge job={job} />
        <Text size="xs" c="dimmed" flex={1} truncate>
          {job.author} · <TimeAgo time={job.created_at} />
        </Text>
        {canEdit && <JobAction job={job} />}
      </Group>
      {isActive(job) && (
        <>
          <Progress aria-label={jobStateText[job.state]} value={100 * share} />
          <Text inherit c="dimmed">
            {t.progress(files_done, files_total)} · {t.mayLeave}
          </Text>
        </>
      )}
      {revision && (
        <div>
          {common.fileCount(files_total)} ·{' '}
          <Anchor
            inherit
            underline="always"
            component={Link}
            to={`../history?revision=${revision}`}
          >
            {common.revision(revision)}
          </Anchor>
        </div>
      )}
      {error && <UploadError error={new ApiError(error)} />}
      {skipped.length > 0 && (
        <details>
          <summary>{t.skipped(job.files_skipped)}</summary>
          <FileNotes notes={skipped.map(({ path, reason }) => ({ path, message: reason }))} />
        </details>
      )}
    </article>
  );
}

/** Batches that the server has accepted, newest first. */
export function JobList(): ReactNode {
  const { id } = useWorkspace().template;
  const jobs = useInfiniteQuery({
    ...pagedQuery(templateKey(id, 'uploads'), (cursor) =>
      api.GET('/templates/{id}/uploads', {
        params: { path: { id }, query: { cursor, limit: 10 } },
      }),
    ),
    refetchInterval: ({ state }) =>
      state.data?.pages[0]?.items.some(isActive) ? POLL_EVERY_MS : false,
  });
  return (
    <>
      <Loaded query={jobs}>
        {(items) => items.map((job) => <JobRow key={job.id} job={job} />)}
      </Loaded>
      <LoadMore query={jobs} />
    </>
  );
}
