import { Anchor, Badge, Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formatZonedTime } from '@/lib/format';
import { useWorkspace } from '@/ui/workspace';
import type { Sale } from './queries';
import { saleState, type SaleState } from './saleState';
import { stateHint, stateText, t } from './text';

const COLORS: Record<SaleState, string> = {
  notLive: 'orange',
  notOpen: 'brand',
  selling: 'green',
  soldOut: 'brand',
  closed: 'gray',
  ended: 'gray',
};

export function SaleStatus({ sale }: { sale: Sale }): ReactNode {
  const { template } = useWorkspace();
  const { stock, claimed, opens_at } = sale;
  const state = saleState(sale, template);
  return (
    <Stack gap="xs">
      {/* Only the state is announced: the count may change every second. */}
      <Group role="status">
        <Badge size="lg" color={COLORS[state]}>
          {state === 'notOpen' && opens_at
            ? t.opensAt(formatZonedTime(opens_at))
            : stateText[state]}
        </Badge>
      </Group>
      <Text fz={22} fw={650} style={{ fontVariantNumeric: 'tabular-nums' }}>
        {t.claimedOf(claimed, stock)}
      </Text>
      <Progress size="lg" aria-label={t.claims} value={(100 * claimed) / stock} />
      <Text size="sm" c="dimmed">
        {state === 'selling' ? t.left(stock - claimed) : stateHint[state]}{' '}
        {(state === 'notLive' || state === 'ended') && (
          <Anchor inherit underline="always" component={Link} to="../publish">
            {t.toPublish}
          </Anchor>
        )}
      </Text>
    </Stack>
  );
}
