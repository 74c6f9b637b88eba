import { Group, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/ui/IconButton';
import { t } from '../text';

interface PagerProps {
  /** From 1. */
  page: number;
  pages: number;
  /** What it says while there is no page. */
  empty: string;
  onChange: (page: number) => void;
}

/** Turns the pages of a list of fields, and goes round at either end. */
export function Pager({ page, pages, empty, onChange }: PagerProps): ReactNode {
  return (
    <Group justify="center" gap="xs">
      {pages > 1 && (
        <IconButton
          icon={IconChevronLeft}
          label={t.previousPage}
          onClick={() => onChange(page > 1 ? page - 1 : pages)}
        />
      )}
      <Text role="status" size="sm" c="dimmed">
        {pages > 1 && t.pageOf(page, pages)}
        {pages === 0 && empty}
      </Text>
      {pages > 1 && (
        <IconButton
          icon={IconChevronRight}
          label={t.nextPage}
          onClick={() => onChange((page % pages) + 1)}
        />
      )}
    </Group>
  );
}
