import { Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Webhook } from '@/api/types';
import { formatTime } from '@/lib/format';
import { TimeAgo } from '@/ui/TimeAgo';
import { t } from './text';

/** Whether a receiver keeps up. */
export function Health({ webhook }: { webhook: Webhook }): ReactNode {
  const { backlog, dropped, failing_since, last_delivered_at } = webhook;
  return (
    <Stack gap={4} miw={160}>
      <Group gap={4}>
        {failing_since ? (
          <Badge color="red">{t.failing}</Badge>
        ) : (
          <Badge color={last_delivered_at ? 'green' : 'gray'}>
            {last_delivered_at ? t.working : t.nothingDelivered}
          </Badge>
        )}
        {backlog > 0 && <Badge color="orange">{t.backlog(backlog)}</Badge>}
        {dropped > 0 && <Badge color="red">{t.dropped(dropped)}</Badge>}
      </Group>
      {failing_since && <Text size="xs">{t.since(formatTime(failing_since))}</Text>}
      {last_delivered_at && (
        <Text size="xs" c="dimmed">
          {t.lastDelivered} <TimeAgo time={last_delivered_at} />
        </Text>
      )}
    </Stack>
  );
}
