import { IconHourglass } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNow } from '@/ui/TimeAgo';
import { TimeBadge } from '@/ui/TimeBadge';
import { t } from './text';

const SOON_MS = 24 * 3_600_000;

export function Deadline({ at }: { at: string }): ReactNode {
  const color = Date.parse(at) - useNow() < SOON_MS ? 'red' : 'gray';
  return <TimeBadge icon={IconHourglass} color={color} label={t.deadline} at={at} />;
}
