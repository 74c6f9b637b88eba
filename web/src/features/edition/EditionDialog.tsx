import { Alert, Checkbox, Stack, TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { FormDialog } from '@/ui/FormDialog';
import { RoomCount } from '@/ui/RoomCount';
import { common } from '@/ui/text';
import { TimeInput } from '@/ui/TimeInput';
import type { Sale } from './queries';
import { TermList } from './TermList';
import type { Term } from './terms';
import { t, termText } from './text';
import { useEditionForm, type Meanwhile } from './useEditionForm';

const bringIntoView = (note: HTMLElement | null): void => note?.scrollIntoView({ block: 'center' });

function MeanwhileNote({ before, after, clashes }: Meanwhile): ReactNode {
  const title = !after ? t.removedMeanwhile : before ? t.changedMeanwhile : t.madeMeanwhile;
  return (
    <Alert ref={bringIntoView} color="orange" p="sm" title={title}>
      <Stack gap="xs">
        {after && <TermList terms={after} before={before} />}
        {after ? t.decideAgain : t.nothingSaved}
        {/* Or else a double click on Save would overrule a colleague unseen. */}
        {clashes && <Checkbox required label={after ? t.useMine : t.makeAgain} />}
      </Stack>
    </Alert>
  );
}

interface EditionDialogProps {
  id: string;
  /** Null to make one. */
  sale: Sale | null;
  onClose: () => void;
}

export function EditionDialog({ id, sale, onClose }: EditionDialogProps): ReactNode {
  const { base, typed, faults, meanwhile, type, save } = useEditionForm(id, sale);
  const inputFor = (term: Term): TextInputProps & { label: string } => ({
    name: term,
    label: termText[term],
    value: typed[term],
    error: faults[term],
    errorProps: { role: 'alert' },
    onChange: (event) => type(term, event.target.value),
  });
  return (
    <FormDialog
      title={base ? t.change : t.make}
      submitLabel={base ? common.save : common.create}
      action={(_, headers) => save(headers)}
      onClose={onClose}
    >
      {!base && <RoomCount id={id} hint={t.roomsKeepIt} />}
      <TextInput
        {...inputFor('stock')}
        required
        data-autofocus
        inputMode="numeric"
        autoComplete="off"
        description={t.stockHint}
      />
      <TimeInput {...inputFor('opens_at')} description={t.opensHint} />
      <TimeInput {...inputFor('closes_at')} description={t.closesHint} />
      {meanwhile && <MeanwhileNote {...meanwhile} />}
    </FormDialog>
  );
}
