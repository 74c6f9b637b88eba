import { List } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, loadPages } from '@/api/client';
import type { ScheduleEntry } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { FormDialog } from '@/ui/FormDialog';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useShownFacts } from '@/ui/useShownFacts';
import { callOffGroup, describeGroupRefusal } from '../callOffGroup';
import { t } from './text';

const MAX_PAGES = 100;

/** All of it, though the page may have loaded only a part. */
async function loadGroup(group: string, start: string): Promise<ScheduleEntry[]> {
  const entries = await loadPages(
    MAX_PAGES,
    (cursor) => api.GET('/schedule', { params: { query: { cursor, limit: 1000 } } }),
    ({ at }) => Date.parse(at) > Date.parse(start),
  );
  return entries.filter(({ event, release }) => event === 'starts' && release.group === group);
}

interface CallOffGroupDialogProps {
  group: string;
  start: string;
  onClose: () => void;
}

export function CallOffGroupDialog({ group, start, onClose }: CallOffGroupDialogProps): ReactNode {
  // A group can only lose releases, so nothing that is not shown here can be called off.
  const { query } = useShownFacts(() => loadGroup(group, start));
  const ids = query.data?.map(({ release }) => release.template) ?? [];
  return (
    <FormDialog
      danger
      title={t.callOffGroup}
      submitLabel={t.callOffAll}
      disabled={ids.length === 0}
      action={(_, headers) => callOffGroup(group, ids, headers)}
      describe={describeGroupRefusal}
      onClose={onClose}
    >
      <Loaded query={query}>
        {(entries) =>
          entries.length === 0 ? (
            t.noLongerScheduled
          ) : (
            <div>
              {t.callOffGroupHint(entries.length, formatZonedTime(start))}
              <List size="sm" mt={4}>
                {entries.map(({ name, release }) => (
                  <List.Item key={release.id}>
                    {name} · {common.revision(release.revision)}
                  </List.Item>
                ))}
              </List>
            </div>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
