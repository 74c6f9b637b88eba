import { Button, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconLock } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useHasRole } from '@/api/session';
import { Banner } from '@/ui/Banner';
import { FormDialog } from '@/ui/FormDialog';
import { notifyError } from '@/ui/states';
import { useWorkspace } from '@/ui/workspace';
import { releaseHold, takeHold, useIsHolder } from './hold';
import { t } from './text';

export function HoldButton(): ReactNode {
  const { template, canEdit } = useWorkspace();
  const [asking, { open, close }] = useDisclosure();
  return (
    <>
      <Button
        size="xs"
        variant="default"
        leftSection={<IconLock size={15} />}
        disabled={!canEdit || !!template.hold}
        onClick={open}
      >
        {t.hold}
      </Button>
      {asking && (
        <FormDialog
          title={t.holdTitle}
          submitLabel={t.hold}
          action={(field) => takeHold(template.id, field('note'))}
          onClose={close}
        >
          {t.holdHint}
          <TextInput data-autofocus name="note" label={t.note} maxLength={200} />
        </FormDialog>
      )}
    </>
  );
}

export function HoldBanner(): ReactNode {
  const { id, hold } = useWorkspace().template;
  const isHolder = useIsHolder(id);
  const isAdmin = useHasRole('admin');
  const [asking, { open, close }] = useDisclosure();
  const release = useMutation({ mutationFn: () => releaseHold(id), onError: notifyError });

  if (!hold) return null;
  if (isHolder) {
    return (
      <Banner icon={IconLock} color="brand" message={t.yourHold}>
        <Button size="compact-sm" loading={release.isPending} onClick={() => release.mutate()}>
          {t.release}
        </Button>
      </Banner>
    );
  }
  const who = (hold.job ? t.heldByUpload : t.heldBy)(hold.holder);
  return (
    <Banner icon={IconLock} color="orange" message={hold.note ? `${who} “${hold.note}”` : who}>
      {isAdmin && (
        <Button size="compact-sm" variant="default" flex="none" onClick={open}>
          {t.breakHold}
        </Button>
      )}
      {asking && (
        <FormDialog
          danger
          title={t.breakHold}
          submitLabel={t.breakHold}
          action={() => releaseHold(id, true)}
          onClose={close}
        >
          {t.breakHint(hold.holder)}
        </FormDialog>
      )}
    </Banner>
  );
}
