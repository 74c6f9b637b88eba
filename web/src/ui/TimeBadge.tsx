import { Badge } from '@mantine/core';
import { IconFlag, type Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatZonedTime } from '@/lib/format';
import { defineText } from '@/lib/language';
import { useNow } from './TimeAgo';

const t = defineText({ ends: ['Ends', '将结束'], ended: ['Ended', '已结束'] });

interface TimeBadgeProps {
  icon: Icon;
  color?: string;
  label: string;
  at: string;
}

/** It wraps where another badge would be cut short, since the zone comes last. */
export function TimeBadge({ icon: Picture, color, label, at }: TimeBadgeProps): ReactNode {
  return (
    <Badge
      color={color}
      h="auto"
      leftSection={<Picture size={13} />}
      styles={{ label: { whiteSpace: 'normal', textAlign: 'start' } }}
    >
      {label} · {formatZonedTime(at)}
    </Badge>
  );
}

/** When a release ends, or that it has. */
export function EndBadge({ at }: { at: string }): ReactNode {
  const hasEnded = Date.parse(at) <= useNow(1000);
  return (
    <TimeBadge
      icon={IconFlag}
      color={hasEnded ? 'gray' : 'orange'}
      label={hasEnded ? t.ended : t.ends}
      at={at}
    />
  );
}
