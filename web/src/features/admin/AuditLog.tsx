import { Group, NativeSelect, TextInput } from '@mantine/core';
import { IconListDetails } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api, pagedQuery } from '@/api/client';
import type { AuditEntry } from '@/api/types';
import { formatTime } from '@/lib/format';
import { Listing } from '@/ui/Listing';
import { RoomLink } from '@/ui/RoomName';
import { TemplateLink } from '@/ui/TemplateLink';
import { useUrlFilter } from '@/ui/useUrlFilter';
import { actorNamed, actorText } from './actors';
import { detailOf } from './auditDetail';
import { auditActionText, t } from './text';

const ABOUT_A_TEMPLATE = /^(release|preview|template|edition|hold)\./;

const ACTIONS = Object.keys(auditActionText) as AuditEntry['action'][];

function subjectOf({ action, subject }: AuditEntry): ReactNode {
  if (action.startsWith('room.')) return <RoomLink room={subject} />;
  return ABOUT_A_TEMPLATE.test(action) ? <TemplateLink id={subject} /> : subject;
}

function detailCell(entry: AuditEntry): ReactNode {
  const [, name, parent] = /^(.*: )([\da-f-]{36})$/.exec(entry.detail ?? '') ?? [];
  if (entry.action !== 'template.parent_set' || !parent) return detailOf(entry);
  return (
    <>
      {name}
      {t.follows} <TemplateLink id={parent} />
    </>
  );
}

export function AuditLog(): ReactNode {
  const [action, setAction] = useUrlFilter('action');
  const [actor, setActor, settledActor] = useUrlFilter('actor');
  const [subject, setSubject, settledSubject] = useUrlFilter('subject');
  const filter = {
    action: ACTIONS.find((each) => each === action),
    actor: actorNamed(settledActor) || undefined,
    subject: settledSubject || undefined,
  };
  const entries = pagedQuery(['audit', filter], (cursor) =>
    api.GET('/audit', { params: { query: { ...filter, cursor, limit: 50 } } }),
  );
  const actions = ACTIONS.map((value) => ({ value, label: auditActionText[value] }));
  const filters = (
    <Group gap="xs">
      <TextInput
        type="search"
        flex="1 1 160px"
        label={t.who}
        placeholder={t.wholeName}
        value={actor}
        onChange={(event) => setActor(event.target.value)}
      />
      <NativeSelect
        flex="1 1 160px"
        label={t.action}
        data={[{ value: '', label: t.anyAction }, ...actions]}
        value={action}
        onChange={(event) => setAction(event.target.value)}
      />
      <TextInput
        type="search"
        flex="1 1 160px"
        label={t.subject}
        placeholder={t.subjectHint}
        value={subject}
        onChange={(event) => setSubject(event.target.value)}
      />
    </Group>
  );
  return (
    <Listing
      title={t.audit}
      hint={t.auditHint}
      notice={filters}
      query={entries}
      empty={{
        icon: IconListDetails,
        title: Object.values(filter).some(Boolean) ? t.noMatch : t.noAudit,
      }}
      keyOf={({ id }) => id}
      columns={[
        [t.time, ({ at }) => formatTime(at)],
        [t.who, ({ actor, actor_id }) => actorText(actor, actor_id)],
        [t.action, ({ action }) => auditActionText[action]],
        [t.subject, subjectOf],
        [t.detail, detailCell],
      ]}
    />
  );
}
