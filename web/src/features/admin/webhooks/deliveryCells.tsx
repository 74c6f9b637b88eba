import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Delivery } from '@/api/types';
import { formatExactTime } from '@/lib/format';
import { deliveryStateText, t } from './text';

const COLORS = { pending: 'orange', delivered: 'green', failed: 'red' };

export function DeliveryState({ delivery }: { delivery: Delivery }): ReactNode {
  const { state, next_attempt_at } = delivery;
  return (
    <>
      <Badge color={COLORS[state]}>{deliveryStateText[state]}</Badge>
      {next_attempt_at && (
        <Text size="xs" c="dimmed">
          {t.nextAttempt(formatExactTime(next_attempt_at))}
        </Text>
      )}
    </>
  );
}

export function LastAnswer({ delivery }: { delivery: Delivery }): ReactNode {
  const { status, error, attempts, last_attempt_at } = delivery;
  if (!last_attempt_at) return t.notTried;
  return (
    <>
      {status ? `HTTP ${status}` : t.noAnswer}
      {status && status >= 300 && status < 400 && <Text size="xs">{t.redirect}</Text>}
      {/* The network's own words, for whoever mends the receiver. */}
      {!status && (
        <Text size="xs" lang="en">
          {error}
        </Text>
      )}
      <Text size="xs" c="dimmed">
        {t.attempt(attempts, formatExactTime(last_attempt_at))}
      </Text>
    </>
  );
}
