import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '@/api/client';
import { loadSchedules, loadWaiting } from '@/api/releases';
import { loadTemplate } from '@/api/templates';
import type { Release } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { RoomCount } from '@/ui/RoomCount';
import { ScheduleList } from '@/ui/ScheduleList';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useShownFacts } from '@/ui/useShownFacts';
import { refreshEverywhere } from './refresh';
import { t } from './text';

interface AtStake {
  name: string;
  revision: number;
  editor: string;
  isLive: boolean;
  schedules: Release[];
  waiting: Release[];
}

async function loadAtStake(id: string): Promise<AtStake> {
  const [template, schedules] = await Promise.all([loadTemplate(id), loadSchedules(id)]);
  const { name, revision, updated_by, live_revision } = template;
  const waiting = template.in_review ? await loadWaiting(id) : [];
  return { name, revision, editor: updated_by, isLive: live_revision !== null, schedules, waiting };
}

export function TrashDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { query, confirm } = useShownFacts(() => loadAtStake(id));
  const trash = async (): Promise<void> => {
    const headers = { 'If-Match': `"${(await confirm()).revision}"` };
    await api
      .DELETE('/templates/{id}', { params: { path: { id } }, headers })
      .finally(() => refreshEverywhere(id));
  };
  return (
    <FormDialog
      danger
      title={t.moveToTrash}
      submitLabel={t.moveToTrash}
      disabled={!query.data}
      action={trash}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ name, revision, editor, isLive, schedules, waiting }) => (
          <>
            {t.trashHint(name)} {t.lastSaved(revision, editor)}
            {isLive && (
              <Text inherit fw={600}>
                {t.trashLiveHint}
              </Text>
            )}
            <RoomCount id={id} hint={common.roomsLoseTheme} />
            <ScheduleList title={common.schedulesEnd} schedules={schedules} />
            <ScheduleList title={common.reviewsEnd} schedules={waiting} />
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
