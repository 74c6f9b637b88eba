import { Badge, Button, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { sendBatch, transfers, type Transfer } from '@/api/transfers';
import { formatBytes } from '@/lib/format';
import { useStore } from '@/lib/store';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { UploadError } from './FileNotes';
import classes from './files.module.css';
import { t } from './text';

function TransferRow({ transfer }: { transfer: Transfer }): ReactNode {
  const { key, batch, sentShare, error, cancel } = transfer;
  const bytes = batch.files.reduce((sum, { file }) => sum + file.size, 0);
  return (
    <article className={classes.upload}>
      <Group gap="xs" wrap="nowrap">
        <Badge color={error ? 'red' : 'brand'}>{error ? t.notSent : t.sending}</Badge>
        <Text size="xs" fw={550} flex={1}>
          {common.fileCount(batch.files.length)} · {formatBytes(bytes)}
        </Text>
        {error && (
          <Button size="compact-xs" variant="default" onClick={() => sendBatch(batch, key)}>
            {common.retry}
          </Button>
        )}
        <Button size="compact-xs" variant="default" onClick={cancel}>
          {error ? t.dismiss : common.cancel}
        </Button>
      </Group>
      {error ? (
        <UploadError error={error} />
      ) : (
        <>
          <Progress aria-label={t.sending} value={100 * sentShare} />
          <Text inherit c="dimmed">
            {t.keepOpen}
          </Text>
        </>
      )}
    </article>
  );
}

/** Batches that the server has not accepted yet. */
export function TransferList(): ReactNode {
  const { id } = useWorkspace().template;
  return useStore(transfers)
    .filter(({ batch }) => batch.templateId === id)
    .map((transfer) => <TransferRow key={transfer.key} transfer={transfer} />);
}
