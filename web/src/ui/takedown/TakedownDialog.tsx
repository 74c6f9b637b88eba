import { Alert, Button, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { loadBlob, takeDown } from '@/api/blobs';
import type { PublicUrls } from '@/api/types';
import { CopyText } from '../CopyText';
import { Dialog, DialogButtons } from '../Dialog';
import { FormDialog } from '../FormDialog';
import { Loaded } from '../states';
import { common } from '../text';
import { useShownFacts } from '../useShownFacts';
import { TakedownRecord } from './TakedownRecord';
import { t } from './text';
import { Uses } from './Uses';

const WIDTH = 600;

interface OutcomeProps {
  cached: PublicUrls;
  onClose: () => void;
  children: ReactNode;
}

function Outcome({ cached: { urls, has_more_urls }, onClose, children }: OutcomeProps): ReactNode {
  const text = urls.join('\n');
  return (
    <Dialog size={WIDTH} title={common.takenDown} onClose={onClose}>
      <Stack fz="sm">
        {children}
        {urls.length === 0 ? (
          t.noUrls
        ) : (
          <Textarea
            readOnly
            data-autofocus
            rows={8}
            label={t.urls(urls.length)}
            description={t.urlsHint}
            value={text}
            styles={{ input: { fontFamily: 'monospace', fontSize: 12 } }}
            onFocus={(event) => event.target.select()}
          />
        )}
        {has_more_urls && <b>{t.moreUrls}</b>}
        <DialogButtons>
          <Button variant="default" onClick={onClose}>
            {common.close}
          </Button>
          {urls.length > 0 && <CopyText text={text} />}
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}

interface TakedownDialogProps {
  sha256: string;
  /** What the bytes look like, where that is known. */
  picture?: ReactNode;
  onClose: () => void;
}

/** Takes a file down if its uses are still those shown. For one that is down, it tells the rest. */
export function TakedownDialog({ sha256, picture, onClose }: TakedownDialogProps): ReactNode {
  const { query, confirm } = useShownFacts(() => loadBlob(sha256));
  const [cached, setCached] = useState<PublicUrls>();
  const report = query.data;
  if (cached)
    return (
      <Outcome cached={cached} onClose={onClose}>
        <Alert color="green" p="sm" title={t.done} />
      </Outcome>
    );
  if (report?.takedown)
    return (
      <Outcome cached={report} onClose={onClose}>
        <TakedownRecord takedown={report.takedown} />
        <Uses report={report} />
      </Outcome>
    );
  const act = async (field: (name: string) => string): Promise<void> => {
    await confirm();
    setCached(await takeDown(sha256, field('reason').trim()));
  };
  return (
    <FormDialog
      danger
      staysOpen
      size={WIDTH}
      title={common.takeDown}
      submitLabel={common.takeDown}
      disabled={!report}
      action={act}
      onClose={onClose}
    >
      {picture}
      <Loaded query={query}>{(shown) => <Uses report={shown} />}</Loaded>
      <Text inherit>
        {t.effect} <b>{t.isFinal}</b>
      </Text>
      <TextInput
        required
        name="reason"
        label={t.reason}
        description={t.reasonHint}
        maxLength={1000}
        pattern=".*\S.*"
        autoComplete="off"
      />
    </FormDialog>
  );
}
