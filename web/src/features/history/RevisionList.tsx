import { Badge, Stack, Text, UnstyledButton } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, pagedQuery } from '@/api/client';
import { templateKey } from '@/api/templates';
import type { Revision } from '@/api/types';
import type { Chosen } from '@/ui/ChosenRevision';
import { Pane } from '@/ui/Pane';
import { PersonAvatar } from '@/ui/Person';
import { Loaded, LoadMore } from '@/ui/states';
import { TimeAgo } from '@/ui/TimeAgo';
import { useWorkspace } from '@/ui/workspace';
import { summarise } from './summary';
import { t } from './text';

export function RevisionList({ revision: chosen, choose }: Chosen): ReactNode {
  const { template, schema } = useWorkspace();
  const { id } = template;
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
        <Text span size="sm" fw={550} lineClamp={2}>
          {summarise(each, schema)}
        </Text>
        <Text span size="xs" c="dimmed">
          #{each.revision} · {each.author} · <TimeAgo time={each.at} />
        </Text>
      </Stack>
      {each.revision === template.live_revision && (
        <Badge color="green" flex="none">
          {t.live}
        </Badge>
      )}
    </UnstyledButton>
  );

  return (
    <Pane endless label={t.revisions} width={300} p="xs" gap={2}>
      <Loaded query={revisions}>{(items) => items.map(row)}</Loaded>
      <LoadMore query={revisions} />
    </Pane>
  );
}
