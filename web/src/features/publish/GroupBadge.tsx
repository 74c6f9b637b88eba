import { Badge } from '@mantine/core';
import { IconStack2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { t } from './text';

/** The end of a group's id tells it from others, wherever its releases are listed. */
export function GroupBadge({ group }: { group: string }): ReactNode {
  return (
    <Badge color="gray" title={group} leftSection={<IconStack2 size={13} />}>
      {t.group(group.slice(-6))}
    </Badge>
  );
}
