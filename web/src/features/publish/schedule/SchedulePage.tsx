import { Alert, Container, Group, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconCalendarTime } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, pagedQuery } from '@/api/client';
import { SCHEDULE_KEY } from '@/api/releases';
import type { ScheduleEntry } from '@/api/types';
import { Empty, Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { CallOffDialog } from '../endDialogs';
import { CallOffGroupDialog } from './CallOffGroupDialog';
import { DayList } from './DayList';
import { t } from './text';

const PAGE_SIZE = 250;
/** No event tells of a colleague's schedule, or of one that falls due. */
const REFRESH_EVERY_MS = 3000;

export function SchedulePage(): ReactNode {
  useDocumentTitle(`${common.schedule} · Themekeep`);
  const schedule = useInfiniteQuery({
    ...pagedQuery(SCHEDULE_KEY, (cursor) =>
      api.GET('/schedule', { params: { query: { cursor, limit: PAGE_SIZE } } }),
    ),
    refetchInterval: REFRESH_EVERY_MS,
  });
  // Not a card's, since a dialog has to outlast a release that goes live under it.
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = (): void => setDialog(undefined);
  const actions = {
    onCallOff: ({ release, name }: ScheduleEntry) =>
      setDialog(<CallOffDialog release={release} name={name} onClose={onClose} />),
    onCallOffGroup: (group: string, start: string) =>
      setDialog(<CallOffGroupDialog group={group} start={start} onClose={onClose} />),
  };
  const nothing = (
    <Group className="panel" h={380}>
      <Empty icon={IconCalendarTime} title={t.nothing} hint={t.nothingHint} />
    </Group>
  );
  return (
    <Container size={860} w="100%" py="xl">
      <Title order={1} size="h2">
        {common.schedule}
      </Title>
      <Text size="sm" c="dimmed" mb="lg">
        {t.hint(Intl.DateTimeFormat().resolvedOptions().timeZone)}
      </Text>
      {schedule.isRefetchError && (
        <Alert color="orange" p="xs" mb="md">
          {t.outdated}
        </Alert>
      )}
      <Loaded query={schedule}>
        {(entries) =>
          entries.length > 0 ? <DayList entries={entries} query={schedule} {...actions} /> : nothing
        }
      </Loaded>
      {dialog}
    </Container>
  );
}
