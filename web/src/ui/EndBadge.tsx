import { Badge } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatZonedTime } from '@/lib/format';
import { defineText } from '@/lib/language';
import { useNow } from './TimeAgo';

const t = defineText({ ends: ['Ends', '将结束'], ended: ['Ended', '已结束'] });

/** When a release ends, or that it has. */
export function EndBadge({ at }: { at: string }): ReactNode {
  const hasEnded = Date.parse(at) <= useNow(1000);
  return (
    <Badge color={hasEnded ? 'gray' : 'orange'} leftSection={<IconFlag size={13} />}>
      {hasEnded ? t.ended : t.ends} · {formatZonedTime(at)}
    </Badge>
  );
}
