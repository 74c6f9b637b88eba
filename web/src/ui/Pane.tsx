import { Stack, type StackProps } from '@mantine/core';
import type { ReactNode } from 'react';

type PaneProps = StackProps & { label: string; edge?: 'start' | 'end' };

/** A column of a template's page that scrolls by itself. */
export function Pane({ label, edge = 'end', ...rest }: PaneProps): ReactNode {
  const border = edge === 'end' ? 'borderInlineEnd' : 'borderInlineStart';
  return (
    <Stack
      component="section"
      aria-label={label}
      // A pane of plain text must be scrollable by keyboard too.
      tabIndex={0}
      flex="none"
      p="md"
      bg="var(--mantine-color-body)"
      style={{ overflowY: 'auto', outlineOffset: -2, [border]: '1px solid var(--line)' }}
      {...rest}
    />
  );
}
