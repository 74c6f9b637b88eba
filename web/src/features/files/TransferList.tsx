import { Badge, Button, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { mayPassLater } from '@/api/problem';
import { forgetTransfer, sendBatch, transfers, type Transfer } from '@/api/transfers';
import { formatBytes } from '@/lib/format';
import { useStore } from '@/lib/store';
import { onFirstClick } from '@/ui/doubleClick';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { UploadError } from './FileNotes';
import classes from './files.module.css';
import { t, transferStateText } from './text';

function summaryOf({ content, replaces }: Transfer['batch']): string {
  if (replaces) return replaces;
  if (content instanceof Blob) return `ZIP · ${formatBytes(content.size)}`;
  const bytes = content.reduce((sum, { file }) => sum + file.size, 0);
  return `${common.fileCount(content.length)} · ${formatBytes(bytes)}`;
}

function TransferRow({ transfer }: { transfer: Transfer }): ReactNode {
  const { key, batch, sentShare, state, error, cancel } = transfer;
  const isUnderWay = state === 'sending' || state === 'cancelling';
  const action = (label: string, act: () => void): ReactNode => (
    <Button size="compact-xs" variant="default" flex="none" onClick={onFirstClick(act)}>
      {label}
    </Button>
  );
  return (
    <article className={classes.upload}>
      <Group gap="xs" wrap="nowrap">
        <Badge color={isUnderWay ? 'brand' : 'red'} flex="none">
          {transferStateText[state]}
        </Badge>
        <Text size="xs" fw={550} flex={1}>
          {summaryOf(batch)}
        </Text>
        {error && mayPassLater(error) && action(common.retry, () => sendBatch(batch, key))}
        {state === 'sending' && action(common.cancel, cancel)}
        {!isUnderWay && action(t.dismiss, () => forgetTransfer(key))}
      </Group>
      {error && <UploadError error={error} />}
      {state === 'too late' && <div role="alert">{t.tooLate}</div>}
      {isUnderWay && (
        <>
          <Progress aria-label={transferStateText.sending} value={100 * sentShare} />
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
