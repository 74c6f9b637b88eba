import { Alert, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api } from '@/api/client';
import { loadSchedules, startOf } from '@/api/releases';
import { templateKey } from '@/api/templates';
import { formatZonedTime } from '@/lib/format';
import { ErrorAlert } from '@/ui/states';
import { useNow } from '@/ui/TimeAgo';
import { useWorkspace } from '@/ui/workspace';
import { endBefore, outlookOf } from './outlook';
import { ReleaseForm } from './ReleaseForm';
import { ReviewNotice } from './ReviewNotice';
import { BLANK_TERMS, termsOf, type TypedTerms } from './terms';
import { t } from './text';
import { useNeedsReview } from './useNeedsReview';
import { usePublish } from './usePublish';
import { useReleases } from './useReleases';

const REFRESH_EVERY_MS = 10_000;

interface Entry {
  typed: TypedTerms;
  /** What the end's field showed until it was typed in. A colleague's later end is hidden there. */
  coveredEnd?: string;
}

interface RevisionFormProps extends Entry {
  revision: number;
  onEnter: (entry: Entry) => void;
}

function RevisionForm({ revision, typed, coveredEnd, onEnter }: RevisionFormProps): ReactNode {
  const { id, live_revision: live, ends_at } = useWorkspace().template;
  const [liveAtOpening] = useState(live);
  const isLater = typed.when === 'later';
  const schedules = useQuery({
    queryKey: [...templateKey(id, 'releases'), 'scheduled'],
    queryFn: () => loadSchedules(id),
    enabled: isLater,
    refetchInterval: REFRESH_EVERY_MS,
  });
  const timeline = { live_revision: live, ends_at, schedules: schedules.data ?? [] };
  const outlook = outlookOf(timeline, revision, termsOf(typed).publish_at, useNow(1000));
  const { replaces, keptEnd, pastEnd } = outlook;
  const seenEnd = typed.end === undefined ? endBefore(outlook) : coveredEnd;
  // A newer revision counts only if the operator began with it in view. Otherwise the request
  // names another, so that the server refuses and they are asked.
  const seen = replaces !== null && replaces > revision ? liveAtOpening : replaces;
  const items = [{ template: id, revision, replaces: seen }];
  const { needsReview, isExempt, error } = useNeedsReview(revision);
  const proposal = {
    items,
    typed,
    keptEnds: keptEnd ? [keptEnd] : [],
    seenEnds: { [id]: seenEnd },
    needsReview: !!needsReview,
  };
  const publisher = usePublish(proposal, async ({ items, ...terms }, headers) => {
    const body = { revision, replaces: items[0]?.replaces, ...terms };
    await api.POST('/templates/{id}/releases', { params: { path: { id } }, headers, body });
    onEnter({ typed: { ...BLANK_TERMS, when: typed.when } });
  });

  const last = useReleases(id).data?.find((release) => release.revision === revision);
  const waitsAlready = last?.state === 'in_review' && !startOf(last);
  const isServed = live === revision && !pastEnd;
  const changesEnd = !!typed.end || (typed.end === '' && !!keptEnd);
  const label = isLater ? t.schedule : live && revision < live ? t.rollBackTo : t.publish;
  const direct = !isLater && isServed && changesEnd ? t.changeEnd : label(revision);
  const isRepeat = (isServed || waitsAlready) && !changesEnd;
  return (
    <ReleaseForm
      proposal={proposal}
      publisher={publisher}
      onType={(next) => onEnter({ typed: next, coveredEnd: seenEnd })}
      submitLabel={publisher.needsReview ? t.submit(revision) : direct}
      disabled={needsReview === undefined || (isLater ? !schedules.data : isRepeat)}
    >
      {last && <ReviewNotice release={last} />}
      {isExempt && (isLater || !isRepeat) && <Text size="xs">{t.needsNoReview}</Text>}
      {needsReview === undefined && <ErrorAlert error={error} />}
      {pastEnd && (
        <Alert role="status" p="xs" color="orange">
          {t.revives(formatZonedTime(pastEnd))}
        </Alert>
      )}
      {isLater && !schedules.data && <ErrorAlert error={schedules.error} />}
    </ReleaseForm>
  );
}

/** Releases one revision of the open template. What is typed outlasts the choice of another. */
export function PublishForm({ revision }: { revision: number }): ReactNode {
  const [entry, setEntry] = useState<Entry>({ typed: BLANK_TERMS });
  return <RevisionForm key={revision} revision={revision} {...entry} onEnter={setEntry} />;
}
