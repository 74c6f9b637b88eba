import { Box, Button, Stack, Title } from '@mantine/core';
import { IconArrowBackUp, IconRestore, IconRocket } from '@tabler/icons-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, body } from '@/api/client';
import { problemOf } from '@/api/problem';
import { refreshTemplate, useDiff } from '@/api/templates';
import { ConflictList } from '@/ui/ConflictList';
import { DiffList } from '@/ui/DiffList';
import { FormDialog } from '@/ui/FormDialog';
import { Pane } from '@/ui/Pane';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { t } from './text';

interface RevisionDetailsProps {
  revision: number;
  /** Told the revision that an undo or a restore made. */
  onWritten: (revision: number) => void;
}

type DialogProps = Omit<ComponentProps<typeof FormDialog>, 'children'>;

interface RestoreDialogProps extends DialogProps {
  base: number;
  revision: number;
}

/** A restore replaces the values of its base, so it waits until they are on the screen. */
function RestoreDialog({ base, revision, ...dialog }: RestoreDialogProps): ReactNode {
  const { data } = useDiff(useWorkspace().template.id, base, revision);
  return (
    <FormDialog {...dialog} disabled={!data}>
      {t.restoreHint(revision)}
      <DiffList withoutName from={base} to={revision} />
    </FormDialog>
  );
}

export function RevisionDetails({ revision, onWritten }: RevisionDetailsProps): ReactNode {
  const { template, canEdit } = useWorkspace();
  // The base is fixed when the question is asked, so what is saved meanwhile is not overwritten.
  const [asked, setAsked] = useState<{ action: 'undo' | 'restore'; base: number }>();
  const path = { id: template.id, revision };

  const write = async ({ action, base }: NonNullable<typeof asked>): Promise<void> => {
    const written = await body(
      action === 'undo'
        ? api.POST('/templates/{id}/revisions/{revision}/undo', { params: { path } })
        : api.POST('/templates/{id}/revisions/{revision}/restore', {
            params: { path, query: { base } },
          }),
    );
    await refreshTemplate(template.id, 'head', 'revisions');
    onWritten(written.revision);
  };
  const explain = (error: unknown): ReactNode => {
    const problem = problemOf(error);
    const [base, yours] =
      asked?.action === 'undo' ? [revision, revision - 1] : [asked?.base, revision];
    const revisions = { base, yours, theirs: problem?.revision ?? undefined };
    return (
      problem?.conflicts && <ConflictList conflicts={problem.conflicts} revisions={revisions} />
    );
  };
  const ask = (action: 'undo' | 'restore'): void => setAsked({ action, base: template.revision });
  const dialog = (question: NonNullable<typeof asked>): DialogProps => ({
    size: 600,
    title: t[question.action],
    submitLabel: t[question.action],
    action: () => write(question),
    explain,
    onClose: () => setAsked(undefined),
  });

  return (
    <Pane label={t.changes} edge="start" w={300}>
      <Title order={2} size="h4">
        {common.revision(revision)}
      </Title>
      <Stack gap={6}>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconArrowBackUp size={15} />}
          disabled={!canEdit || revision === 1}
          onClick={() => ask('undo')}
        >
          {t.undo}
        </Button>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconRestore size={15} />}
          disabled={!canEdit || revision === template.revision}
          onClick={() => ask('restore')}
        >
          {t.restore}
        </Button>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconRocket size={15} />}
          component={Link}
          to={`../publish?revision=${revision}`}
        >
          {t.publish}
        </Button>
      </Stack>
      <Box>{revision > 1 && <DiffList from={revision - 1} to={revision} />}</Box>
      {asked?.action === 'undo' && (
        <FormDialog {...dialog(asked)}>{t.undoHint(revision)}</FormDialog>
      )}
      {asked?.action === 'restore' && (
        <RestoreDialog {...dialog(asked)} base={asked.base} revision={revision} />
      )}
    </Pane>
  );
}
