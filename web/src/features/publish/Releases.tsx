import { Anchor, Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconRocket } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useRights } from '@/api/rights';
import { isChatRoom } from '@/api/templates';
import type { Release } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { Pane } from '@/ui/Pane';
import { startText } from '@/ui/ScheduleList';
import { Empty, Loaded, LoadMore } from '@/ui/states';
import { common } from '@/ui/text';
import { EndBadge } from '@/ui/TimeBadge';
import { useWorkspace } from '@/ui/workspace';
import { CallOffDialog, WithdrawDialog } from './endDialogs';
import { GroupBadge } from './GroupBadge';
import { ReviewLink, StateBadge, Verdict } from './standing';
import { t } from './text';
import { useReleases } from './useReleases';

const FORMATS = { JSON: '', CSS: '.css', ZIP: '.zip' };
const CHAT_ROOM_FORMATS = { ...FORMATS, Tokens: '.tokens.json' };

interface ReleasesProps {
  /** A roll-back is reviewed like any other release. */
  onReview: (revision: number) => void;
}

interface ReleaseRowProps extends ReleasesProps {
  release: Release;
  onEnd: (release: Release) => void;
}

function ReleaseRow({ release, onReview, onEnd }: ReleaseRowProps): ReactNode {
  const { revision, state } = release;
  const canPublish = useRights().hasIn(useWorkspace().template.collection, 'publisher');
  const waits = state === 'in_review';
  const ending = state === 'live' ? 'withdraw' : waits ? 'recall' : 'unschedule';
  const isCurrent = state === 'live' || state === 'scheduled' || waits;
  return (
    <Stack component="article" className="panel" bdrs="md" p="xs" gap={4} fz="xs">
      <Group justify="space-between" gap={4}>
        <Text size="sm" fw={600}>
          {common.revision(revision)}
        </Text>
        <StateBadge state={state} />
      </Group>
      <Text size="xs" c="dimmed">
        {release.author} · {startText(release)}
      </Text>
      {isCurrent && release.ends_at && <EndBadge at={release.ends_at} />}
      {!isCurrent && release.ends_at && (
        <Text size="xs" c="dimmed">
          {t.hadEnd(formatZonedTime(release.ends_at))}
        </Text>
      )}
      {release.group && <GroupBadge group={release.group} />}
      {release.note && <Text size="xs">{release.note}</Text>}
      <Verdict release={release} />
      {waits && <ReviewLink release={release} />}
      {canPublish && (isCurrent || state === 'replaced') && (
        <Button
          size="compact-xs"
          variant="default"
          mr="auto"
          mt={2}
          onClick={() => (isCurrent ? onEnd(release) : onReview(revision))}
        >
          {isCurrent ? t[ending] : t.rollBack}
        </Button>
      )}
    </Stack>
  );
}

export function Releases({ onReview }: ReleasesProps): ReactNode {
  const { template } = useWorkspace();
  const { id, slug, live_revision } = template;
  const formats = isChatRoom(template) ? CHAT_ROOM_FORMATS : FORMATS;
  const releases = useReleases(id);
  const [ending, setEnding] = useState<Release>();
  const EndDialog = ending?.state === 'live' ? WithdrawDialog : CallOffDialog;
  return (
    <Pane endless label={t.releases} edge="start" width={270} gap="xs">
      <Title order={2} size="h4">
        {t.releases}
      </Title>
      {live_revision && (
        <Group gap={8} fz="xs" c="dimmed">
          {t.forApps}
          {Object.entries(formats).map(([name, suffix]) => (
            <Anchor
              key={name}
              inherit
              fw={600}
              href={`/themes/${slug ?? id}${suffix}`}
              target="_blank"
            >
              {name}
            </Anchor>
          ))}
        </Group>
      )}
      <Loaded query={releases}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={IconRocket} title={t.noReleases} hint={t.noReleasesHint} />
          ) : (
            items.map((release) => (
              <ReleaseRow
                key={release.id}
                release={release}
                onReview={onReview}
                onEnd={setEnding}
              />
            ))
          )
        }
      </Loaded>
      <LoadMore query={releases} />
      {ending && <EndDialog release={ending} onClose={() => setEnding(undefined)} />}
    </Pane>
  );
}
