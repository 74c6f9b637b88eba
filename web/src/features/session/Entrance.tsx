import { Box, Center, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Preferences } from '@/ui/Preferences';

interface EntranceProps {
  title: string;
  hint: string;
  children: ReactNode;
}

/** The frame of the pages that come before signing in. */
export function Entrance({ title, hint, children }: EntranceProps): ReactNode {
  return (
    <Center component="main" className="stage" mih="100dvh" px="md" py={48}>
      <Box pos="absolute" top={12} right={14}>
        <Preferences />
      </Box>
      <Stack
        className="panel"
        w={400}
        maw="100%"
        p={32}
        style={{ boxShadow: 'var(--mantine-shadow-lg)' }}
      >
        <img src="/logo.svg" alt="Themekeep" width={44} height={44} />
        <div>
          <Title order={1} size="h3" mb={4}>
            {title}
          </Title>
          <Text size="sm" c="dimmed">
            {hint}
          </Text>
        </div>
        {children}
      </Stack>
    </Center>
  );
}
