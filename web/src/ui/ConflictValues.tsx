import { Group, Radio, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './ConflictValues.module.css';
import { common } from './text';

export type Side = 'theirs' | 'yours';

interface ConflictValuesProps {
  name: string;
  /** Who made theirs, and when. */
  byline: ReactNode;
  values: Record<'base' | Side, ReactNode>;
  /** Absent where there is nothing to choose field by field. */
  choice?: { side: Side | undefined; choose: (side: Side) => void };
}

/** One field in conflict: what it was, and what each side made of it. */
export function ConflictValues({ name, byline, values, choice }: ConflictValuesProps): ReactNode {
  const card = (side: 'base' | Side): ReactNode => {
    const selectable = choice && side !== 'base';
    const content = (
      <>
        <Group justify="space-between" mb={8} h={20}>
          <Text span size="sm" fw={600} c={side === 'base' ? 'dimmed' : undefined}>
            {common[side]}
          </Text>
          {selectable && <Radio.Indicator size="xs" />}
        </Group>
        {values[side]}
      </>
    );
    return selectable ? (
      <Radio.Card value={side} className={classes.card}>
        {content}
      </Radio.Card>
    ) : (
      <div className={classes.card} data-side={side}>
        {content}
      </div>
    );
  };
  const cards = (
    <SimpleGrid cols={3} spacing="xs">
      {card('base')}
      {card('theirs')}
      {card('yours')}
    </SimpleGrid>
  );
  return (
    <section aria-label={name}>
      <Group justify="space-between" gap={0} mb={6}>
        <Text fw={600} size="sm" miw={0}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {byline}
        </Text>
      </Group>
      {choice ? (
        <Radio.Group aria-label={name} value={choice.side ?? null} onChange={choice.choose}>
          {cards}
        </Radio.Group>
      ) : (
        cards
      )}
    </section>
  );
}
