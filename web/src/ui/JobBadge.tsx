import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Job } from '@/api/types';
import { jobStateText } from './text';

const COLORS = {
  queued: 'gray',
  running: 'brand',
  succeeded: 'green',
  failed: 'red',
  cancelled: 'gray',
};

export function isActive({ state }: Job): boolean {
  return state === 'queued' || state === 'running';
}

export function JobBadge({ job }: { job: Job }): ReactNode {
  return (
    <Badge color={COLORS[job.state]} flex="none">
      {jobStateText[job.state]}
    </Badge>
  );
}
