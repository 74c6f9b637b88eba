import { Button, Group, Modal, Text } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import { useBlocker } from 'react-router';
import { useUnloadWarning } from '@/lib/browser';
import { useWorkspace } from '@/ui/workspace';
import { isClean } from './draft/draft';
import { useEditor } from './editorContext';
import { t } from './text';

/** Asks before unsaved changes are left behind, and steps aside if they are saved meanwhile. */
export function LeaveGuard(): ReactNode {
  const { id } = useWorkspace().template;
  const { draft, kept, saver } = useEditor();
  const clean = isClean(draft);
  const blocker = useBlocker(({ nextLocation }) => !clean && !nextLocation.pathname.includes(id));
  const blocked = blocker.state === 'blocked';

  useUnloadWarning(!clean);
  useEffect(() => {
    if (blocked && clean) blocker.proceed();
    else if (blocked) void saver.saveNow();
  }, [blocker, blocked, clean, saver]);

  return (
    <Modal
      opened={blocked}
      title={t.leaveTitle}
      withCloseButton={false}
      onClose={() => blocker.reset?.()}
    >
      <Text size="sm">{kept ? `${t.keptHere} ${t.leaveHint}` : t.notKept}</Text>
      <Group justify="end" gap="xs" mt="lg">
        <Button variant="default" onClick={() => blocker.proceed?.()}>
          {t.leave}
        </Button>
        <Button data-autofocus onClick={() => blocker.reset?.()}>
          {t.stay}
        </Button>
      </Group>
    </Modal>
  );
}
