import { Group, Text } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface BannerProps {
  icon: Icon;
  color: 'brand' | 'orange' | 'red';
  message: string;
  children?: ReactNode;
}

/** A line across the page. Unlike a dialog, it takes no keystroke from somebody who is typing. */
export function Banner({ icon: Picture, color, message, children }: BannerProps): ReactNode {
  return (
    <Group
      role="alert"
      justify="center"
      gap="xs"
      px="md"
      py={6}
      bg={`var(--mantine-color-${color}-light)`}
      c={`var(--mantine-color-${color}-light-color)`}
    >
      <Group gap="xs" wrap="nowrap" miw={0}>
        <Picture size={17} />
        <Text size="sm" fw={500} lineClamp={3}>
          {message}
        </Text>
      </Group>
      {children}
    </Group>
  );
}
