import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack gap="xs" pt="md" style={{ borderTop: '1px solid var(--line)' }}>
      <Title order={3} size="sm">
        {title}
      </Title>
      {children}
    </Stack>
  );
}
