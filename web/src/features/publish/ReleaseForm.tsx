import { Alert, Button, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { IconRocket, IconSend } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { MAX_NOTE_LENGTH } from '@/api/releases';
import { ErrorAlert } from '@/ui/states';
import { TimeInput } from '@/ui/TimeInput';
import { EndField } from './EndField';
import { ObstacleDialog } from './ObstacleDialog';
import type { TypedTerms } from './terms';
import { t } from './text';
import type { Proposal, Publisher } from './usePublish';

interface ReleaseFormProps {
  proposal: Proposal;
  publisher: Publisher;
  onType: (typed: TypedTerms) => void;
  submitLabel: string;
  disabled: boolean;
  /** What to know before pressing the button. */
  children?: ReactNode;
}

/** The start, the end and the note of a release, of one template or of many. */
export function ReleaseForm(props: ReleaseFormProps): ReactNode {
  const { proposal, publisher, onType, submitLabel, disabled, children } = props;
  const { typed } = proposal;
  const { fault, question, isUnanswered, isPending, needsReview } = publisher;
  const type = (change: Partial<TypedTerms>): void => onType({ ...typed, ...change });
  return (
    <>
      {/* The browser stops a half-typed time here, which would otherwise read as none. */}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          publisher.submit();
        }}
        // Enter after typing a date must not publish.
        onKeyDown={(event) => {
          if (event.key === 'Enter' && event.target instanceof HTMLInputElement)
            event.preventDefault();
        }}
      >
        <Stack gap="xs">
          <SegmentedControl
            size="xs"
            aria-label={t.when}
            value={typed.when}
            onChange={(when) => type({ when })}
            data={(['now', 'later'] as const).map((value) => ({ value, label: t[value] }))}
          />
          {typed.when === 'later' && (
            <TimeInput
              label={t.start}
              value={typed.start}
              error={fault === 'pastStart' && t.pastTime}
              onChange={(event) => type({ start: event.target.value })}
            />
          )}
          <EndField
            proposal={proposal}
            error={fault === 'earlyEnd' && t.earlyEnd}
            onChange={(end) => type({ end })}
          />
          <TextInput
            label={t.note}
            maxLength={MAX_NOTE_LENGTH}
            value={typed.note}
            onChange={(event) => type({ note: event.target.value })}
          />
          {children}
          {publisher.wasStopped && (
            <Alert color="orange" p="xs">
              {t.reviewLifted}
            </Alert>
          )}
          {needsReview && (
            <Text size="xs">{typed.when === 'later' ? t.needsReviewInTime : t.needsReview}</Text>
          )}
          <Button
            type="submit"
            leftSection={needsReview ? <IconSend size={17} /> : <IconRocket size={17} />}
            styles={{ label: { whiteSpace: 'normal' } }}
            disabled={!isUnanswered && (disabled || (typed.when === 'later' && !typed.start))}
            loading={isPending}
          >
            {submitLabel}
          </Button>
          <ErrorAlert error={publisher.error} />
          {isUnanswered && !isPending && <Text size="xs">{t.mayHaveLanded}</Text>}
        </Stack>
      </form>
      {question && (
        <ObstacleDialog
          question={question}
          overcome={publisher.overcome}
          onClose={publisher.giveUp}
        />
      )}
    </>
  );
}
