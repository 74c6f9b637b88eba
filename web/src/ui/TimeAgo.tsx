import { useInterval } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { formatRelative, formatTime } from '@/lib/format';
import { common } from './text';

/** The time, to within half a minute unless told. */
export function useNow(everyMs = 30_000): number {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), everyMs, { autoInvoke: true });
  return now;
}

export function TimeAgo({ time }: { time: string }): ReactNode {
  const now = useNow();
  return (
    <time dateTime={time} title={formatTime(time)}>
      {formatRelative(time, now) ?? common.justNow}
    </time>
  );
}
