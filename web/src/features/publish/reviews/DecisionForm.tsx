import { Alert, Button, Group, List, Text, Textarea } from '@mantine/core';
import { IconCheck, IconX } from '@tabler/icons-react';
import { useRef, type ReactNode } from 'react';
import { MAX_NOTE_LENGTH } from '@/api/releases';
import type { ReviewRequest } from '@/api/types';
import { isRepeatClick, onFirstClick } from '@/ui/doubleClick';
import { common } from '@/ui/text';
import { ObstacleDialog } from '../ObstacleDialog';
import { Refusal } from './Refusal';
import type { Change } from './request';
import { t } from './text';
import type { Decision } from './useDecision';

const MAX_CHANGES = 5;

function describe({ kind, name, replaces }: Change): string {
  if (kind === 'left') return t.hasLeft(name);
  if (kind === 'terms') return t.hasNewTerms(name);
  return replaces === null ? t.nowReplacesNothing(name) : t.nowReplaces(name, replaces);
}

function Changes({ changes, acknowledge, tried, isPending }: Decision): ReactNode {
  const wasRefused = tried === 'approve' && !isPending;
  return (
    <Alert color="orange" p="xs" title={wasRefused ? t.notApproved : t.hasChanged}>
      <List size="sm">
        {changes.slice(0, MAX_CHANGES).map((change) => (
          <List.Item key={change.template}>{describe(change)}</List.Item>
        ))}
      </List>
      {changes.length > MAX_CHANGES && <div>{common.andMore(changes.length - MAX_CHANGES)}</div>}
      <Text inherit my={4}>
        {t.lookAgain}
      </Text>
      <Button size="xs" variant="default" disabled={isPending} onClick={acknowledge}>
        {t.lookedAgain}
      </Button>
    </Alert>
  );
}

interface DecisionFormProps {
  decision: Decision;
  request: ReviewRequest;
}

export function DecisionForm({ decision, request }: DecisionFormProps): ReactNode {
  const { note, decide, tried, isPending, question } = decision;
  const hasChanged = decision.changes.length > 0;
  const field = useRef<HTMLTextAreaElement>(null);
  const reject = (): void => {
    if (!note.trim()) field.current?.focus();
    decide('reject');
  };
  return (
    <>
      {hasChanged && <Changes {...decision} />}
      <Textarea
        ref={field}
        label={t.note}
        description={t.noteHint}
        autosize
        minRows={2}
        maxLength={MAX_NOTE_LENGTH}
        value={note}
        error={decision.lacksNote && t.noteNeeded}
        // A note is one line, however long.
        onChange={(event) =>
          decision.setNote(event.target.value.replace(/[\p{Cc}\u2028\u2029]/gu, ' '))
        }
      />
      <Group gap="xs" grow>
        <Button
          color="green"
          leftSection={<IconCheck size={17} />}
          disabled={hasChanged}
          loading={isPending && tried === 'approve'}
          onClick={onFirstClick(() => decide('approve'))}
        >
          {t.approve}
        </Button>
        <Button
          color="red"
          variant="light"
          leftSection={<IconX size={17} />}
          loading={isPending && tried === 'reject'}
          onClick={(event) => !isRepeatClick(event) && reject()}
        >
          {t.reject}
        </Button>
      </Group>
      {!(hasChanged && tried === 'approve') && <Refusal error={decision.error} request={request} />}
      {question && (
        <ObstacleDialog
          question={question}
          overcome={decision.overcome}
          onClose={decision.giveUp}
        />
      )}
    </>
  );
}
