import { IconListDetails } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api, pagedQuery } from '@/api/client';
import { formatTime } from '@/lib/format';
import { Listing } from './Listing';
import { TemplateLink } from './TemplateLink';
import { auditActionText, t } from './text';

const ABOUT_A_TEMPLATE = /^(release|template|hold)\./;

const entries = pagedQuery(['audit'], (cursor) =>
  api.GET('/audit', { params: { query: { cursor, limit: 50 } } }),
);

export function AuditLog(): ReactNode {
  return (
    <Listing
      title={t.audit}
      hint={t.auditHint}
      query={entries}
      empty={{ icon: IconListDetails, title: t.noAudit }}
      keyOf={({ id }) => id}
      columns={[
        [t.time, ({ at }) => formatTime(at)],
        [t.who, ({ actor }) => actor],
        [t.action, ({ action }) => auditActionText[action]],
        [
          t.subject,
          ({ action, subject }) =>
            ABOUT_A_TEMPLATE.test(action) ? <TemplateLink id={subject} /> : subject,
        ],
        [t.detail, ({ detail }) => detail],
      ]}
    />
  );
}
