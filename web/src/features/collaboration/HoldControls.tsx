import { Box, Button, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconLock } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useRights } from '@/api/rights';
import type { Hold } from '@/api/types';
import { Banner } from '@/ui/Banner';
import { FormDialog } from '@/ui/FormDialog';
import { notifyError } from '@/ui/states';
import { useWorkspace } from '@/ui/workspace';
import { breakHold, releaseHold, takeHold, useIsHolder } from './hold';
import { t } from './text';

export function HoldButton(): ReactNode {
  const { template, canEdit } = useWorkspace();
  const [asking, { open, close }] = useDisclosure();
  return (
    <>
      <Button
        size="xs"
        variant="default"
        px={8}
        aria-label={t.hold}
        disabled={!canEdit || !!template.hold}
        onClick={open}
      >
        <IconLock size={15} />
        <Box component="span" ml={8} visibleFrom="xs">
          {t.hold}
        </Box>
      </Button>
      {asking && (
        <FormDialog
          title={t.holdTitle}
          submitLabel={t.hold}
          action={(field, headers) => takeHold(template.id, field('note'), headers)}
          onClose={close}
        >
          {t.holdHint}
          <TextInput data-autofocus name="note" label={t.note} maxLength={200} />
        </FormDialog>
      )}
    </>
  );
}

function BreakDialog({ hold, onClose }: { hold: Hold; onClose: () => void }): ReactNode {
  const { template } = useWorkspace();
  const hasEnded = template.hold?.taken_at !== hold.taken_at;
  return (
    <FormDialog
      danger
      title={t.breakHold}
      submitLabel={t.breakHold}
      disabled={hasEnded}
      action={() => breakHold(template.id, hold)}
      onClose={onClose}
    >
      {hasEnded ? t.hasEnded(hold.holder) : t.breakHint(hold.holder)}
      {hold.job && !hasEnded && (
        <Text inherit fw={600}>
          {t.breakFailsUpload}
        </Text>
      )}
    </FormDialog>
  );
}

function HoldNotice({ onBreak }: { onBreak: (hold: Hold) => void }): ReactNode {
  const { id, hold, collection } = useWorkspace().template;
  const isHolder = useIsHolder(id);
  const isAdmin = useRights().hasIn(collection, 'admin');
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
        <Button size="compact-sm" variant="default" flex="none" onClick={() => onBreak(hold)}>
          {t.breakHold}
        </Button>
      )}
    </Banner>
  );
}

export function HoldBanner(): ReactNode {
  const [breaking, setBreaking] = useState<Hold>();
  return (
    <>
      <HoldNotice onBreak={setBreaking} />
      {breaking && <BreakDialog hold={breaking} onClose={() => setBreaking(undefined)} />}
    </>
  );
}
