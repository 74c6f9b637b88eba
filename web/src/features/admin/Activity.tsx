import { Anchor, Badge } from '@mantine/core';
import { IconLockOpen, IconUpload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, pagedQuery } from '@/api/client';

import { formatDuration, formatTime } from '@/lib/format';
import { JobBadge } from '@/ui/JobBadge';
import { Listing } from '@/ui/Listing';
import { TemplateLink } from '@/ui/TemplateLink';
import { common } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { lockKindText, t } from './text';

const REFRESH_EVERY_MS = 3000;

const locks = pagedQuery(['locks'], () => api.GET('/locks'));
const jobs = pagedQuery(['jobs'], (cursor) =>
  api.GET('/uploads', { params: { query: { cursor, limit: 20 } } }),
);

export function Activity(): ReactNode {
  return (
    <>
      <Listing
        title={t.locks}
        hint={t.locksHint}
        query={{ ...locks, refetchInterval: REFRESH_EVERY_MS }}
        empty={{ icon: IconLockOpen, title: t.noLocks }}
        keyOf={({ kind, template }) => kind + template}
        columns={[
          [
            t.template,
            (lock) => (
              <Anchor inherit component={Link} to={`/templates/${lock.template}`}>
                {lock.template_name}
              </Anchor>
            ),
          ],
          [
            t.kind,
            ({ kind }) => (
              <Badge color={kind === 'hold' ? 'orange' : 'brand'}>{lockKindText[kind]}</Badge>
            ),
          ],
          [t.who, ({ holder }) => holder],
          [t.heldFor, ({ held_seconds }) => formatDuration(held_seconds)],
          [t.expires, ({ expires_at }) => expires_at && formatTime(expires_at)],
        ]}
      />
      <Listing
        title={t.jobs}
        hint={t.jobsHint}
        query={{ ...jobs, refetchInterval: REFRESH_EVERY_MS }}
        empty={{ icon: IconUpload, title: t.noJobs }}
        keyOf={({ id }) => id}
        columns={[
          [t.template, ({ template }) => <TemplateLink id={template} />],
          [t.state, (job) => <JobBadge job={job} />],
          [t.who, ({ author }) => author],
          [common.files, ({ files_done, files_total }) => `${files_done} / ${files_total}`],
          [t.attempt, ({ attempt }) => attempt],
          [t.created, ({ created_at }) => <TimeAgo time={created_at} />],
        ]}
      />
    </>
  );
}
