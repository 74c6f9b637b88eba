import { Button, Group, Loader, Text } from '@mantine/core';
import { IconAlertCircle, IconCloudCheck, IconCloudOff, IconGitMerge } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import { useRights } from '@/api/rights';
import { contains } from '@/lib/pointer';
import { Banner } from '@/ui/Banner';
import { namedErrorText } from '@/ui/fieldErrors';
import { FormDialog } from '@/ui/FormDialog';
import { useOwnEdits } from '@/ui/ownEdits';
import { describeError } from '@/ui/problemText';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { discard, forgetErrors, isClean } from './draft/draft';
import { useEditor } from './editorContext';
import { t } from './text';
import { UnsavedList } from './UnsavedList';

const STATUSES = {
  saved: { color: 'dimmed', icon: <IconCloudCheck size={18} /> },
  saving: { color: 'dimmed', icon: <Loader size={14} m={2} color="gray" /> },
  unsaved: { color: 'var(--mantine-color-error)', icon: <IconAlertCircle size={18} /> },
};

export function SaveStatus(): ReactNode {
  const { status } = useOwnEdits();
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
  const { template, schema, trashed } = useWorkspace();
  const isShutOut = !useRights().hasIn(template.collection, 'editor') || trashed;
  const { draft, failure, kept, clashes, showClashes, saver } = useEditor();
  const refused = draft.edits.find((edit) => edit.error);
  const isStranded = isShutOut && !isClean(draft);
  const cause = isStranded ? t.cannotSave : !!failure && describeError(failure).title;
  const reason = cause
    ? `${cause}. ${kept ? t.keptHere : t.notKept}`
    : refused?.error && namedErrorText(schema, refused.error);
  // A value that is wrong in itself stays wrong, but a colleague may have mended what it clashed with.
  const mayPass = !!failure || (refused?.error && !contains(refused.path, refused.error.path));
  // The sign-in form says the same, and is the way on.
  const isSaidElsewhere = kept && problemOf(failure)?.code === 'unauthenticated';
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
      {reason && !isSaidElsewhere && (
        <Banner icon={failure ? IconCloudOff : IconAlertCircle} color="red" message={reason}>
          {isStranded && <UnsavedList />}
          {mayPass && !isStranded && (
            <Button size="compact-sm" variant="default" flex="none" onClick={retry}>
              {common.retry}
            </Button>
          )}
          {(!draft.save || isStranded) && <DiscardButton isStranded={isStranded} />}
        </Banner>
      )}
    </>
  );
}

function DiscardButton({ isStranded }: { isStranded: boolean }): ReactNode {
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
          action={() => Promise.resolve(saver.update((draft) => discard(draft, isStranded)))}
          onClose={() => setAsking(false)}
        >
          {t.discardQuestion}
        </FormDialog>
      )}
    </>
  );
}
