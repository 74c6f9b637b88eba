import { Badge, Stack, Text, UnstyledButton } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode } from 'react';
import { api, pagedQuery } from '@/api/client';
import { templateKey } from '@/api/templates';
import type { Revision } from '@/api/types';
import { leafChanges } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { Pane } from '@/ui/Pane';
import { PersonAvatar } from '@/ui/Person';
import { Comparison } from '@/ui/preview/Comparison';
import { Loaded, LoadMore } from '@/ui/states';
import { common } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { useChosenRevision } from '@/ui/useChosenRevision';
import { fieldName, useWorkspace } from '@/ui/workspace';
import { RevisionDetails } from './RevisionDetails';
import { t } from './text';

function summarise(revision: Revision, schema: Schema): string {
  const source = revision.source_revision ?? 0;
  switch (revision.kind) {
    case 'create':
      return t.created;
    case 'rename':
      return t.renamed(revision.renamed?.after ?? '');
    case 'restore':
      return t.restored(source);
    case 'undo':
      return t.undid(source);
    case 'upload':
      return t.uploaded(revision.files_changed);
    case 'delete_asset':
      return t.deletedFile;
    case 'edit': {
      const [first, ...rest] = revision.changes.flatMap(leafChanges);
      return first && rest.length === 0
        ? fieldName(schema, first.path)
        : t.changedFields(rest.length + 1);
    }
  }
}

export function HistoryPage(): ReactNode {
  const { template, schema } = useWorkspace();
  const { id } = template;
  const [chosen, choose] = useChosenRevision();
  const revisions = useInfiniteQuery(
    pagedQuery(templateKey(id, 'revisions'), (cursor) =>
      api.GET('/templates/{id}/revisions', {
        params: { path: { id }, query: { cursor, limit: 50 } },
      }),
    ),
  );

  const row = (each: Revision): ReactNode => (
    <UnstyledButton
      key={each.revision}
      className="choice"
      aria-current={each.revision === chosen}
      onClick={() => choose(each.revision)}
    >
      <PersonAvatar name={each.author} aria-hidden />
      <Stack gap={0} flex={1} miw={0}>
        <Text span size="sm" fw={550} truncate>
          {summarise(each, schema)}
        </Text>
        <Text span size="xs" c="dimmed" truncate>
          #{each.revision} · {each.author} · <TimeAgo time={each.at} />
        </Text>
      </Stack>
      {each.revision === template.live_revision && <Badge color="green">{t.live}</Badge>}
    </UnstyledButton>
  );

  return (
    <>
      <Pane label={t.revisions} w={300} p="xs" gap={2}>
        <Loaded query={revisions}>{(items) => items.map(row)}</Loaded>
        <LoadMore query={revisions} />
      </Pane>
      <Comparison
        before={chosen > 1 ? { label: common.before, revision: chosen - 1 } : undefined}
        after={{ label: chosen > 1 ? common.after : t.created, revision: chosen }}
      />
      <RevisionDetails revision={chosen} onWritten={choose} />
    </>
  );
}
