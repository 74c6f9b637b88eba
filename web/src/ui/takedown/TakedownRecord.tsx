import { Alert } from '@mantine/core';
import { IconBan } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Takedown } from '@/api/types';
import { formatTime } from '@/lib/format';
import { t } from './text';

export function TakedownRecord({
  takedown: { at, by, reason },
}: {
  takedown: Takedown;
}): ReactNode {
  return (
    <Alert color="red" p="sm" icon={<IconBan />} title={t.record(by, formatTime(at))}>
      <span style={{ overflowWrap: 'anywhere' }}>{reason}</span>
    </Alert>
  );
}
