import { List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Release } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { common } from './text';

/** Names the scheduled releases that an action would affect, if there are any. */
export function ScheduleList({
  title,
  schedules,
}: {
  title: string;
  schedules: Release[];
}): ReactNode {
  if (schedules.length === 0) return null;
  return (
    <div>
      <Text inherit fw={600}>
        {title}
      </Text>
      <List size="sm" mt={4}>
        {schedules.map(({ id, revision, publish_at, author }) => (
          <List.Item key={id}>
            {common.revision(revision)} · {formatZonedTime(publish_at)} · {author}
          </List.Item>
        ))}
      </List>
    </div>
  );
}
