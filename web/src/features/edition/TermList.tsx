import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatZonedTime } from '@/lib/format';
import { TERMS, type Term, type Terms } from './terms';
import { t, termText } from './text';

function valueOf(terms: Terms, term: Term): string {
  if (term === 'stock') return t.count(terms.stock);
  const time = terms[term];
  return time ? formatZonedTime(time) : term === 'opens_at' ? t.whenLive : t.whenSoldOut;
}

/** With `before`, only what differs from that. */
export function TermList({ terms, before }: { terms: Terms; before?: Terms | null }): ReactNode {
  return (
    <Stack component="dl" gap={4} m={0}>
      {TERMS.filter((term) => !before || before[term] !== terms[term]).map((term) => (
        <Group key={term} gap="xs" wrap="nowrap" align="start">
          <Text component="dt" size="sm" w={64} flex="none">
            {termText[term]}
          </Text>
          <Text component="dd" size="sm" fw={550}>
            {before && `${valueOf(before, term)} → `}
            {valueOf(terms, term)}
          </Text>
        </Group>
      ))}
    </Stack>
  );
}
