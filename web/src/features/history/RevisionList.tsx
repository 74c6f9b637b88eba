import { Badge, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconSearchOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useRights } from '@/api/rights';
import type { Revision } from '@/api/types';
import type { Chosen } from '@/ui/ChosenRevision';
import { Pane } from '@/ui/Pane';
import { PersonAvatar } from '@/ui/Person';
import { Empty, Loaded, LoadMore } from '@/ui/states';
import { TimeAgo } from '@/ui/TimeAgo';
import { useUrlFilter } from '@/ui/useUrlFilter';
import { useWorkspace } from '@/ui/workspace';
import { HistoryFilters } from './HistoryFilters';
import { summarise } from './summary';
import { t } from './text';
import { useRevisions } from './useRevisions';

export function RevisionList(props: Chosen): ReactNode {
  const { revision: chosen, choose } = props;
  const { template, schema, colleagues } = useWorkspace();
  const seesAll = useRights().hasEverywhere('viewer');
  const [field, author] = [useUrlFilter('field'), useUrlFilter('author')];
  const [[path], [, , settledAuthor]] = [field, author];
  const revisions = useRevisions(path, settledAuthor, props);
  // The unfiltered list, so that the suggestions stay while a name is half typed.
  const recent = useRevisions('', '', props).data ?? [];
  const authors = [...recent.map(({ author }) => author), ...colleagues.map(({ name }) => name)];
  const nothing = !revisions.hasNextPage && <Empty icon={IconSearchOff} title={t.noMatch} />;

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
          {summarise(each, schema, seesAll)}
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
      <HistoryFilters field={field} author={author} authors={authors} />
      <Loaded query={revisions}>{(items) => (items.length > 0 ? items.map(row) : nothing)}</Loaded>
      <LoadMore query={revisions} />
    </Pane>
  );
}
