/** Ending a release. Each dialog does the one thing that it offered, or nothing. */
import type { ReactNode } from 'react';
import { api } from '@/api/client';
import { problemOf } from '@/api/problem';
import { loadSchedules, loadWaiting, refreshReleases } from '@/api/releases';
import { loadTemplate } from '@/api/templates';
import type { Release } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { FormDialog } from '@/ui/FormDialog';
import { RoomCount } from '@/ui/RoomCount';
import { ScheduleList } from '@/ui/ScheduleList';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useShownFacts } from '@/ui/useShownFacts';
import { t } from './text';

interface EndDialogProps {
  /** As it was when the dialog opened. */
  release: Release;
  onClose: () => void;
}

/** `name` is the template's, for a page that has several. */
export function CallOffDialog({
  release,
  name,
  onClose,
}: EndDialogProps & { name?: string }): ReactNode {
  const { template: id, revision, publish_at } = release;
  const waits = release.state === 'in_review';
  const label = waits ? t.recall : t.unschedule;
  const params = { path: { id, release: release.id } };
  const callOff = (): Promise<unknown> =>
    api
      .DELETE('/templates/{id}/releases/{release}', { params })
      .finally(() => refreshReleases([id]));
  return (
    <FormDialog
      danger
      title={name ? t.unscheduleOf(name) : label}
      submitLabel={label}
      action={callOff}
      describe={(error) => problemOf(error)?.code === 'wrong_state' && t.tooLateToCallOff}
      onClose={onClose}
    >
      {waits ? t.recallHint(revision) : t.unscheduleHint(revision, formatZonedTime(publish_at))}
      {release.group && <div>{waits ? t.restOfGroupWaits : t.restOfGroupStays}</div>}
    </FormDialog>
  );
}

export function WithdrawDialog({ release, onClose }: EndDialogProps): ReactNode {
  const { template: id, revision } = release;
  const { query, confirm } = useShownFacts(async () => {
    const [template, schedules] = await Promise.all([loadTemplate(id), loadSchedules(id)]);
    const waiting = template.in_review ? await loadWaiting(id) : [];
    return { isLive: template.live_revision === revision, schedules, waiting };
  });
  const withdraw = async (): Promise<void> => {
    await confirm();
    const params = { path: { id, release: release.id }, query: { if_live: true } };
    await api
      .POST('/templates/{id}/releases/{release}/withdraw', { params })
      .finally(() => refreshReleases([id]));
  };
  return (
    <FormDialog
      danger
      title={t.withdraw}
      submitLabel={t.withdraw}
      disabled={!query.data?.isLive}
      action={withdraw}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ isLive, schedules, waiting }) =>
          isLive ? (
            <>
              {t.withdrawHint(revision)}
              <RoomCount id={id} hint={common.roomsLoseTheme} />
              <ScheduleList title={common.schedulesEnd} schedules={schedules} />
              <ScheduleList title={common.reviewsEnd} schedules={waiting} />
            </>
          ) : (
            t.noLongerLive(revision)
          )
        }
      </Loaded>
    </FormDialog>
  );
}
