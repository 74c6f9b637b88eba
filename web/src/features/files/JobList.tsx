import { Anchor, Group, Progress, Text } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, pagedQuery } from '@/api/client';
import { ApiError } from '@/api/problem';
import { useRevision } from '@/api/revisions';
import { templateKey } from '@/api/templates';
import type { Job } from '@/api/types';
import { leafChanges } from '@/lib/pointer';
import { isActive, JobBadge } from '@/ui/JobBadge';
import { Loaded, LoadMore } from '@/ui/states';
import { common, jobStateText } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { useWorkspace } from '@/ui/workspace';
import { FileNotes, UploadError } from './FileNotes';
import classes from './files.module.css';
import { JobAction } from './JobAction';
import { t } from './text';

/** Events bring progress; this covers one that went missing. */
const POLL_EVERY_MS = 2000;

/** A job that finds nothing to change succeeds too, and names a revision that is not its own. */
function Outcome({ job, revision }: { job: Job; revision: number }): ReactNode {
  const entry = useRevision(job.template, revision).data;
  if (!entry) return null;
  if (entry.job !== job.id)
    return (
      <Text inherit fw={600}>
        {t.nothingChanged}
      </Text>
    );
  const fields = entry.changes.flatMap(leafChanges).length;
  return (
    <div>
      {common.fileCount(job.files_total)} ·{' '}
      <Anchor inherit underline="always" component={Link} to={`../history?revision=${revision}`}>
        {common.revision(revision)}
      </Anchor>{' '}
      · {t.fieldsSet(fields)}
    </div>
  );
}

function JobRow({ job }: { job: Job }): ReactNode {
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
        <JobAction job={job} />
      </Group>
      {isActive(job) && (
        <>
          <Progress aria-label={jobStateText[job.state]} value={100 * share} />
          <Text inherit c="dimmed">
            {t.progress(files_done, files_total)} · {t.mayLeave}
          </Text>
        </>
      )}
      {revision && <Outcome job={job} revision={revision} />}
      {error && <UploadError error={new ApiError(error)} />}
      {skipped.length > 0 && (
        // A file that was meant to land and did not must not hide.
        <details open={skipped.some(({ rule }) => rule === 'outdated')}>
          <summary>{t.skipped(job.files_skipped)}</summary>
          <FileNotes notes={skipped.map((file) => ({ ...file, message: file.reason }))} />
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
