import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatZonedTime } from '@/lib/format';
import { FormDialog } from '@/ui/FormDialog';
import { ScheduleList } from '@/ui/ScheduleList';
import { common } from '@/ui/text';
import type { Obstacle } from './obstacles';
import { t } from './text';
import type { Publisher, Question } from './usePublish';

function whatMoved({ replaces, revision }: Obstacle): string {
  if (replaces === null) return t.replacesNothing;
  return replaces > revision ? t.replacesNewer(replaces) : t.replacesOther(replaces);
}

/** `end` is the request's. A past end has words of its own. */
function whatEnds({ keptEnd, pastEnd, hasNewEnd }: Obstacle, end?: string | null): string[] {
  if (keptEnd && end === undefined) return [t.keepsEnd(formatZonedTime(keptEnd))];
  if (!hasNewEnd) return [];
  const mine = end ? t.wouldEnd(formatZonedTime(end)) : t.wouldNotEnd;
  return pastEnd ? [mine] : [keptEnd ? t.endIsNow(formatZonedTime(keptEnd)) : t.endIsGone, mine];
}

interface ObstacleDialogProps {
  question: Question;
  overcome: Publisher['overcome'];
  onClose: () => void;
}

export function ObstacleDialog({ question, overcome, onClose }: ObstacleDialogProps): ReactNode {
  const { request, obstacles, needsReview } = question;
  const only = request.items.length === 1 ? request.items[0] : undefined;
  const isScheduled = obstacles.some(({ undoneBy }) => undoneBy.length > 0);
  const keep = { label: t.keepSchedules, action: () => overcome(question, 'keep') };
  return (
    <FormDialog
      size={560}
      title={only ? t.obstacleTitle(only.revision) : t.obstaclesTitle(obstacles.length)}
      submitLabel={isScheduled ? t.cancelSchedules : t.goAhead}
      action={() => overcome(question, isScheduled ? 'cancel' : undefined)}
      alternative={isScheduled ? keep : undefined}
      onClose={onClose}
    >
      {obstacles.map((obstacle) => {
        const { template, name, revision, hasMoved, pastEnd, undoneBy } = obstacle;
        return (
          <Stack key={template} gap={4}>
            <Text inherit fw={650}>
              {name} · {common.revision(revision)}
            </Text>
            {hasMoved && <div>{whatMoved(obstacle)}</div>}
            {pastEnd && <div>{t.revives(formatZonedTime(pastEnd))}</div>}
            {whatEnds(obstacle, request.ends_at).map((line) => (
              <div key={line}>{line}</div>
            ))}
            <ScheduleList title={t.wouldUndo} schedules={undoneBy} />
          </Stack>
        );
      })}
      {needsReview && t.onceApproved}
    </FormDialog>
  );
}
