import type { ReactNode } from 'react';
import type { NewRelease } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { ScheduleList } from '@/ui/ScheduleList';
import { t } from './text';
import type { Obstacle } from './usePublish';

interface ObstacleDialogProps {
  obstacle: Obstacle;
  overcome: (obstacle: Obstacle, pending: NewRelease['pending']) => Promise<void>;
  onClose: () => void;
}

export function ObstacleDialog({ obstacle, overcome, onClose }: ObstacleDialogProps): ReactNode {
  const { request, replaces, scheduled } = obstacle;
  const isScheduled = scheduled.length > 0;
  const keep = { label: t.keepSchedules, action: () => overcome(obstacle, 'keep') };
  return (
    <FormDialog
      size={560}
      title={t.obstacleTitle(request.revision)}
      submitLabel={isScheduled ? t.cancelSchedules : t.goAhead}
      action={() => overcome(obstacle, 'cancel')}
      alternative={isScheduled ? keep : undefined}
      onClose={onClose}
    >
      {replaces !== request.replaces && (
        <div>
          {replaces === null
            ? t.replacesNothing
            : replaces > request.revision
              ? t.replacesNewer(replaces)
              : t.replacesOther(replaces)}
        </div>
      )}
      <ScheduleList title={t.wouldUndo} schedules={scheduled} />
    </FormDialog>
  );
}
