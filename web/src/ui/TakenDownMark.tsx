import { Badge, ThemeIcon, type BadgeProps } from '@mantine/core';
import { IconBan } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { common } from './text';

/** Stands where a file would be shown. `compact` is for where there is no room for words. */
export function TakenDownMark({ compact, ...box }: { compact?: boolean } & BadgeProps): ReactNode {
  const label = common.takenDown;
  return compact ? (
    <ThemeIcon role="img" aria-label={label} title={label} color="red" size={20} radius="xl">
      <IconBan size={14} />
    </ThemeIcon>
  ) : (
    <Badge color="red" variant="filled" px={8} {...box}>
      {label}
    </Badge>
  );
}
