import { Button, Group, Loader, Text } from '@mantine/core';
import { IconAlertCircle, IconCloudCheck, IconCloudOff, IconGitMerge } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Banner } from '@/ui/Banner';
import { FormDialog } from '@/ui/FormDialog';
import { describeError } from '@/ui/states';
import { common } from '@/ui/text';
import { fieldName, useWorkspace } from '@/ui/workspace';
import { discard, forgetErrors, hasWork, isClean } from './draft/draft';
import { useEditor } from './editorContext';
import { errorText } from './errorText';
import { t } from './text';

const STATUSES = {
  saved: { color: 'dimmed', icon: <IconCloudCheck size={18} /> },
  saving: { color: 'dimmed', icon: <Loader size={14} m={2} color="gray" /> },
  unsaved: { color: 'var(--mantine-color-error)', icon: <IconAlertCircle size={18} /> },
};

/** Says "Saved" only when the server has confirmed everything that was typed. */
export function SaveStatus(): ReactNode {
  const { draft, failure } = useEditor();
  const status = isClean(draft) ? 'saved' : hasWork(draft) && !failure ? 'saving' : 'unsaved';
  const { color, icon } = STATUSES[status];
  return (
    <Group role="status" data-save-status={status} gap={5} wrap="nowrap" flex="none" c={color}>
      {icon}
      <Text size="xs" fw={550}>
        {t[status]}
      </Text>
    </Group>
  );
}

/** Why something is unsaved, and what can be done about it. */
export function SaveBanners(): ReactNode {
  const { schema } = useWorkspace();
  const { draft, failure, kept, clashes, showClashes, saver } = useEditor();
  const refused = draft.edits.find((edit) => edit.error)?.error;
  const reason = failure
    ? `${describeError(failure).title}. ${kept ? t.keptHere : t.notKept}`
    : refused && `${fieldName(schema, refused.path)}: ${errorText(schema, refused)}`;
  const retry = (): void => {
    saver.update((draft) => forgetErrors(draft, ['']));
    void saver.saveNow();
  };
  return (
    <>
      {clashes.length > 0 && (
        <Banner icon={IconGitMerge} color="orange" message={t.clashes(clashes.length)}>
          <Button size="compact-sm" color="orange" onClick={showClashes}>
            {t.compare}
          </Button>
        </Banner>
      )}
      {reason && (
        <Banner icon={failure ? IconCloudOff : IconAlertCircle} color="red" message={reason}>
          <Button size="compact-sm" variant="default" flex="none" onClick={retry}>
            {common.retry}
          </Button>
          {!draft.save && <DiscardButton />}
        </Banner>
      )}
    </>
  );
}

function DiscardButton(): ReactNode {
  const { saver } = useEditor();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button size="compact-sm" variant="default" flex="none" onClick={() => setAsking(true)}>
        {t.discard}
      </Button>
      {asking && (
        <FormDialog
          danger
          title={t.discard}
          submitLabel={t.discard}
          action={() => Promise.resolve(saver.update(discard))}
          onClose={() => setAsking(false)}
        >
          {t.discardQuestion}
        </FormDialog>
      )}
    </>
  );
}
