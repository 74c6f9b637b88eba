import { Button, Text } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import { useBlocker } from 'react-router';
import { useUnloadWarning } from '@/lib/browser';
import { Dialog, DialogButtons } from '@/ui/Dialog';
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

  if (!blocked) return null;
  return (
    <Dialog title={t.leaveTitle} onClose={() => blocker.reset()}>
      <Text size="sm" mb="sm">
        {kept ? `${t.keptHere} ${t.leaveHint}` : t.notKept}
      </Text>
      <DialogButtons>
        <Button variant="default" onClick={() => blocker.proceed()}>
          {t.leave}
        </Button>
        <Button data-autofocus onClick={() => blocker.reset()}>
          {t.stay}
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
