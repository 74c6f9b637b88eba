import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Release } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { callOffGroup, describeGroupRefusal } from '../callOffGroup';
import { CallOffDialog } from '../endDialogs';
import { t as words } from '../text';
import { t } from './text';

interface GroupDialogProps {
  group: string;
  releases: Release[];
  onClose: () => void;
}

function GroupDialog({ group, releases, onClose }: GroupDialogProps): ReactNode {
  const ids = releases.map(({ template }) => template);
  return (
    <FormDialog
      danger
      title={words.recall}
      submitLabel={words.recall}
      action={(_, headers) => callOffGroup(group, ids, headers)}
      describe={describeGroupRefusal}
      onClose={onClose}
    >
      {t.recallGroupHint(releases.length)}
    </FormDialog>
  );
}

/** For all that waits of a request. Its dialog outlasts an approval that comes first. */
export function CallOffButton({ releases }: { releases: Release[] }): ReactNode {
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = (): void => setDialog(undefined);
  const [first] = releases;
  const open = (release: Release): void =>
    setDialog(
      release.group ? (
        <GroupDialog group={release.group} releases={releases} onClose={onClose} />
      ) : (
        <CallOffDialog release={release} onClose={onClose} />
      ),
    );
  return (
    <>
      {first && (
        <Button size="xs" variant="default" onClick={() => open(first)}>
          {words.recall}
        </Button>
      )}
      {dialog}
    </>
  );
}
