import { List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { startOf } from '@/api/releases';
import type { Release } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { common } from './text';

export function startText(release: Release): string {
  const hasNoTime = release.state === 'in_review' && !startOf(release);
  return hasNoTime ? common.startsOnApproval : formatZonedTime(release.publish_at);
}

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
        {schedules.map((release) => (
          <List.Item key={release.id}>
            {common.revision(release.revision)} · {startText(release)} · {release.author}
          </List.Item>
        ))}
      </List>
    </div>
  );
}
