import { Stack, Title } from '@mantine/core';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { useState, type ComponentProps, type ReactNode } from 'react';
import type { ScheduleEntry } from '@/api/types';
import { LoadMore } from '@/ui/states';
import { byDay, occasionsOf } from './agenda';
import { OccasionCard } from './OccasionCard';

/** A page of entries may be one joint release, or hundreds of cards. */
const CARDS_AT_A_TIME = 30;

interface DayListProps extends Pick<
  ComponentProps<typeof OccasionCard>,
  'onCallOff' | 'onCallOffGroup'
> {
  entries: ScheduleEntry[];
  query: UseInfiniteQueryResult;
}

export function DayList({ entries, query, ...actions }: DayListProps): ReactNode {
  const [count, setCount] = useState(CARDS_AT_A_TIME);
  const occasions = occasionsOf(entries);
  const hasUnshown = occasions.length > count;
  const more = {
    hasNextPage: hasUnshown || query.hasNextPage,
    isFetchingNextPage: query.isFetchingNextPage,
    fetchNextPage: async () => {
      setCount(Math.min(count, occasions.length) + CARDS_AT_A_TIME);
      if (!hasUnshown) await query.fetchNextPage();
    },
  };
  return (
    <>
      {byDay(occasions.slice(0, count)).map(([day, ofDay]) => (
        <Stack key={day} component="section" aria-label={day} gap="xs" mb="lg">
          <Title order={2} size="h5">
            {day}
          </Title>
          {ofDay.map((occasion) => (
            <OccasionCard
              key={occasion.key}
              occasion={occasion}
              isCut={query.hasNextPage && occasion.entries.at(-1) === entries.at(-1)}
              {...actions}
            />
          ))}
        </Stack>
      ))}
      <LoadMore query={more} />
    </>
  );
}
