import { Button, Group, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import type { KeyHeader } from '@/api/useOnce';
import { FieldErrorList } from '@/ui/FieldErrorList';
import { FormDialog } from '@/ui/FormDialog';
import { LeftOut } from '@/ui/LeftOut';
import { useOwnEdits } from '@/ui/ownEdits';
import { ErrorAlert, notifyDone, Spinner } from '@/ui/states';
import { TemplateLink } from '@/ui/TemplateLink';
import { useShownFacts } from '@/ui/useShownFacts';
import { useWorkspace } from '@/ui/workspace';
import { OutcomeList } from './OutcomeList';
import { applyUpdate, planUpdate } from './queries';
import { t } from './text';

/** The variant for whose sake an update was refused, and the values that it could not take. */
function Culprit({ error }: { error: unknown }): ReactNode {
  const { schema } = useWorkspace();
  const id = problemOf(error)?.template;
  if (!id) return null;
  return (
    <>
      <Text inherit>
        {t.stoppedBy} <TemplateLink id={id} fw={600} underline="always" />
      </Text>
      <FieldErrorList error={error} schema={schema} />
    </>
  );
}

interface UpdateProps {
  revision: number;
  onClose: () => void;
  children: ReactNode;
}

function Update({ revision, onClose, children }: UpdateProps): ReactNode {
  const { id } = useWorkspace().template;
  const { query, confirm } = useShownFacts(() => planUpdate(id, revision));
  const { data: outcomes, error } = query;
  const update = async (headers: KeyHeader): Promise<void> => {
    await confirm(headers);
    notifyDone(t.updated(await applyUpdate(id, revision, headers)));
  };
  return (
    <FormDialog
      size={680}
      title={t.updateTo(revision)}
      submitLabel={outcomes ? t.updateCount(outcomes.length) : t.update}
      disabled={!outcomes?.length}
      action={(_field, headers) => update(headers)}
      explain={(refusal) => <Culprit error={refusal} />}
      onClose={onClose}
    >
      {children}
      {outcomes ? (
        <>
          {t.updateHint(
            outcomes.filter(({ changed }) => changed.length > 0).length,
            outcomes.length,
          )}
          <OutcomeList outcomes={outcomes} revision={revision} />
        </>
      ) : error ? (
        <>
          <ErrorAlert error={error} />
          <Culprit error={error} />
          <Group>
            <Button variant="default" onClick={() => void query.refetch()}>
              {t.checkAgain}
            </Button>
          </Group>
        </>
      ) : (
        <Spinner />
      )}
    </FormDialog>
  );
}

/** It keeps to the revision that was the newest when it opened, until it is asked for another. */
export function UpdateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const own = useOwnEdits();
  const newest = Math.max(useWorkspace().template.revision, own.revision);
  const [revision, setRevision] = useState(newest);
  return (
    <Update key={revision} revision={revision} onClose={onClose}>
      <LeftOut revision={revision} choose={setRevision} />
    </Update>
  );
}
