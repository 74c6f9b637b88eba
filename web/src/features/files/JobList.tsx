import { Group, Progress, Text } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, pagedQuery } from '@/api/client';
import { ApiError } from '@/api/problem';
import { templateKey } from '@/api/templates';
import { acceptedBatches } from '@/api/transfers';
import type { Job } from '@/api/types';
import { isActive, JobBadge } from '@/ui/JobBadge';
import { Loaded, LoadMore } from '@/ui/states';
import { jobStateText } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { useWorkspace } from '@/ui/workspace';
import { UploadError } from './FileNotes';
import classes from './files.module.css';
import { JobAction } from './JobAction';
import { JobReport } from './JobReport';
import { t } from './text';
import { useOwnConflicts } from './useOwnConflicts';

/** Events bring progress; this covers one that went missing. */
const POLL_EVERY_MS = 2000;

function JobRow({ listed }: { listed: Job }): ReactNode {
  const { job, isOwnConflict } = useOwnConflicts(listed);
  const { files_checked, files_done, files_total, error } = job;
  // Every file is checked, and then every file is stored.
  const share = (files_checked + files_done) / (2 * Math.max(files_total, 1));
  return (
    <article className={classes.upload}>
      <Group gap="xs" wrap="nowrap">
        <JobBadge job={job} />
        <Text size="xs" c="dimmed" flex={1} truncate>
          {job.author} · <TimeAgo time={job.created_at} />
        </Text>
        <JobAction job={job} />
      </Group>
      {isActive(job) && (
        <>
          <Progress aria-label={jobStateText[job.state]} value={100 * share} />
          <Text inherit c="dimmed">
            {acceptedBatches.get(job.id)?.replaces ?? t.progress(files_done, files_total)} ·{' '}
            {t.mayLeave}
          </Text>
        </>
      )}
      {isOwnConflict
        ? t.ownConflict(job.author)
        : error && <UploadError error={new ApiError(error)} />}
      <JobReport job={job} />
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
        {(items) => items.map((job) => <JobRow key={job.id} listed={job} />)}
      </Loaded>
      <LoadMore query={jobs} />
    </>
  );
}
