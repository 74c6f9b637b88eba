import { Alert, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Room } from '@/api/types';
import { useIsOutdated } from './queries';
import { t } from './text';

/** The preview follows a room, while the pictures and values beside it hold still. */
export function OutdatedNote({ room, onShow }: { room: Room; onShow: () => void }): ReactNode {
  if (!useIsOutdated(room)) return null;
  return (
    <Alert role="status" color="orange" p="xs">
      <Group justify="space-between" gap="xs">
        {t.outdated}
        <Button size="xs" variant="default" onClick={onShow}>
          {t.showNow}
        </Button>
      </Group>
    </Alert>
  );
}
