import { useState, type ReactNode } from 'react';
import { api, body } from '@/api/client';
import { problemOf } from '@/api/problem';
import { previousOf } from '@/api/revisions';
import { refreshTemplate, useDiff } from '@/api/templates';
import type { Revision } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { ConflictList } from '@/ui/ConflictList';
import { DiffList } from '@/ui/DiffList';
import { FieldErrorList } from '@/ui/FieldErrorList';
import { FormDialog } from '@/ui/FormDialog';
import { useWorkspace } from '@/ui/workspace';
import { t } from './text';

/** Fixed when it is asked, so that what is saved meanwhile is not overwritten. */
export interface Rewind {
  action: 'undo' | 'restore';
  entry: Revision;
  base: number;
}

interface RewindDialogProps {
  rewind: Rewind;
  onWritten: (revision: number) => void;
  onClose: () => void;
}

/** An undo or a restore. It waits until the values that it would replace are on the screen. */
export function RewindDialog({ rewind, onWritten, onClose }: RewindDialogProps): ReactNode {
  const {
    template: { id },
    schema,
  } = useWorkspace();
  const { action, entry, base } = rewind;
  const { revision } = entry;
  const [from, to] =
    action === 'undo' ? [revision, previousOf(entry) ?? revision] : [base, revision];
  const isShown = useDiff(id, from, to).data !== undefined;
  const [hasConflicts, setHasConflicts] = useState(false);

  const write = async (headers: KeyHeader): Promise<void> => {
    const path = { id, revision };
    const written = await body(
      action === 'undo'
        ? api.POST('/templates/{id}/revisions/{revision}/undo', { headers, params: { path } })
        : api.POST('/templates/{id}/revisions/{revision}/restore', {
            headers,
            params: { path, query: { base } },
          }),
    );
    await refreshTemplate(id, 'head', 'revisions');
    onWritten(written.revision);
  };
  // Sent again, it would only meet the same conflicts.
  const noteConflicts = (error: unknown): never => {
    setHasConflicts(problemOf(error)?.code === 'edit_conflict');
    throw error;
  };
  const explain = (error: unknown): ReactNode => {
    const problem = problemOf(error);
    const revisions = { base: from, yours: to, theirs: problem?.revision ?? undefined };
    return (
      <>
        <ConflictList conflicts={problem?.conflicts ?? []} revisions={revisions} />
        <FieldErrorList error={error} schema={schema} />
      </>
    );
  };

  return (
    <FormDialog
      size={600}
      title={t[action]}
      submitLabel={t[action]}
      disabled={!isShown || hasConflicts}
      action={(_field, headers) => write(headers).catch(noteConflicts)}
      explain={explain}
      onClose={onClose}
    >
      {t[`${action}Hint`](revision)}
      <DiffList withoutName={action === 'restore'} from={from} to={to} />
    </FormDialog>
  );
}
