import { Button, Stack, Text, Title } from '@mantine/core';
import { IconArrowBackUp, IconRestore, IconRocket } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { previousOf } from '@/api/revisions';
import type { Revision } from '@/api/types';
import { formatTime } from '@/lib/format';
import { DiffList } from '@/ui/DiffList';
import { TemplateLink } from '@/ui/TemplateLink';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { RewindDialog, type Rewind } from './RewindDialog';
import { t } from './text';

interface RevisionDetailsProps {
  entry: Revision;
  /** Told the revision that an undo or a restore made. */
  onWritten: (revision: number) => void;
}

export function RevisionDetails({ entry, onWritten }: RevisionDetailsProps): ReactNode {
  const { template, canEdit } = useWorkspace();
  const { revision } = entry;
  const previous = previousOf(entry);
  const [rewind, setRewind] = useState<Rewind>();
  const ask = (action: Rewind['action']): void =>
    setRewind({ action, entry, base: template.revision });

  return (
    <>
      <div>
        <Title order={2} size="h4">
          {common.revision(revision)}
        </Title>
        <Text size="sm" c="dimmed">
          {entry.author} · {formatTime(entry.at)}
        </Text>
      </div>
      <Stack gap={6}>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconArrowBackUp size={15} />}
          disabled={!canEdit || !previous || entry.kind === 'set_parent'}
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
      {entry.slug && <Text size="sm">{t.gaveSlug(entry.slug)}</Text>}
      {entry.parent && (
        <Text size="sm">
          {t.parent} <TemplateLink id={entry.parent.id} underline="always" /> ·{' '}
          {common.revision(entry.parent.revision)}
        </Text>
      )}
      {previous && <DiffList from={previous} to={revision} />}
      {rewind && (
        <RewindDialog rewind={rewind} onWritten={onWritten} onClose={() => setRewind(undefined)} />
      )}
    </>
  );
}
