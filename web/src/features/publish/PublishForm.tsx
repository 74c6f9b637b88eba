import { Alert } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api } from '@/api/client';
import { loadSchedules } from '@/api/releases';
import { templateKey } from '@/api/templates';
import { formatZonedTime } from '@/lib/format';
import { ErrorAlert } from '@/ui/states';
import { useNow } from '@/ui/TimeAgo';
import { useWorkspace } from '@/ui/workspace';
import { outlookOf } from './outlook';
import { ReleaseForm } from './ReleaseForm';
import { BLANK_TERMS, termsOf } from './terms';
import { t } from './text';
import { usePublish } from './usePublish';

const REFRESH_EVERY_MS = 10_000;

/** Releases one revision of the open template. */
export function PublishForm({ revision }: { revision: number }): ReactNode {
  const { id, live_revision: live, ends_at } = useWorkspace().template;
  const [liveAtOpening] = useState(live);
  const [typed, setTyped] = useState(BLANK_TERMS);
  const isLater = typed.when === 'later';
  const schedules = useQuery({
    queryKey: [...templateKey(id, 'releases'), 'scheduled'],
    queryFn: () => loadSchedules(id),
    enabled: isLater,
    refetchInterval: REFRESH_EVERY_MS,
  });
  const timeline = { live_revision: live, ends_at, schedules: schedules.data ?? [] };
  const { replaces, keptEnd, pastEnd } = outlookOf(
    timeline,
    revision,
    termsOf(typed).publish_at,
    useNow(1000),
  );
  // A newer revision counts only if the operator began with it in view. Otherwise the request
  // names another, so that the server refuses and they are asked.
  const seen = replaces !== null && replaces > revision ? liveAtOpening : replaces;
  const items = [{ template: id, revision, replaces: seen }];
  const proposal = { items, typed, keptEnds: keptEnd ? [keptEnd] : [] };
  const publisher = usePublish(proposal, async ({ items, ...terms }, headers) => {
    const body = { revision, replaces: items[0]?.replaces, ...terms };
    await api.POST('/templates/{id}/releases', { params: { path: { id } }, headers, body });
    setTyped({ ...BLANK_TERMS, when: typed.when });
  });

  const isServed = live === revision && !pastEnd;
  const changesEnd = !!typed.end || (typed.end === '' && !!keptEnd);
  const label = isLater ? t.schedule : live && revision < live ? t.rollBackTo : t.publish;
  return (
    <ReleaseForm
      proposal={proposal}
      publisher={publisher}
      onType={setTyped}
      submitLabel={!isLater && isServed && changesEnd ? t.changeEnd : label(revision)}
      disabled={isLater ? !schedules.data : isServed && !changesEnd}
    >
      {pastEnd && (
        <Alert role="status" p="xs" color="orange">
          {t.revives(formatZonedTime(pastEnd))}
        </Alert>
      )}
      {isLater && !schedules.data && <ErrorAlert error={schedules.error} />}
    </ReleaseForm>
  );
}
