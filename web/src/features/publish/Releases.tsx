import { Anchor, Badge, Button, Group, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconRocket } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, pagedQuery } from '@/api/client';
import { useHasRole } from '@/api/session';
import { refreshTemplate, templateKey } from '@/api/templates';
import type { Release } from '@/api/types';
import { formatTime } from '@/lib/format';
import { FormDialog } from '@/ui/FormDialog';
import { Pane } from '@/ui/Pane';
import { Empty, Loaded, LoadMore } from '@/ui/states';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { releaseStateText, t } from './text';

const STATE_COLORS: Partial<Record<Release['state'], string>> = {
  live: 'green',
  scheduled: 'brand',
};
const FORMATS = { JSON: '', CSS: '.css', ZIP: '.zip' };

interface ReleasesProps {
  /** A roll-back is reviewed like any other release. */
  onReview: (revision: number) => void;
}

function ReleaseRow({ release, onReview }: ReleasesProps & { release: Release }): ReactNode {
  const { template: id, revision, state } = release;
  const canPublish = useHasRole('publisher');
  const [asking, { open, close }] = useDisclosure();
  const ending = state === 'live' ? 'withdraw' : 'unschedule';
  const canEnd = state === 'live' || state === 'scheduled';
  const end = (): Promise<unknown> =>
    api
      .DELETE('/templates/{id}/releases/{release}', {
        params: { path: { id, release: release.id } },
      })
      .finally(() => refreshTemplate(id, 'head', 'releases'));
  return (
    <Stack component="article" className="panel" bdrs="md" p="xs" gap={4}>
      <Group justify="space-between">
        <Text size="sm" fw={600}>
          {common.revision(revision)}
        </Text>
        <Badge color={STATE_COLORS[state] ?? 'gray'}>{releaseStateText[state]}</Badge>
      </Group>
      <Text size="xs" c="dimmed">
        {release.author} · {formatTime(release.publish_at)}
      </Text>
      {canPublish && (canEnd || state === 'replaced') && (
        <Button
          size="compact-xs"
          variant="default"
          mr="auto"
          mt={2}
          onClick={canEnd ? open : () => onReview(revision)}
        >
          {canEnd ? t[ending] : t.rollBack}
        </Button>
      )}
      {asking && (
        <FormDialog danger title={t[ending]} submitLabel={t[ending]} action={end} onClose={close}>
          {t[`${ending}Hint`]}
        </FormDialog>
      )}
    </Stack>
  );
}

export function Releases({ onReview }: ReleasesProps): ReactNode {
  const { id, live_revision } = useWorkspace().template;
  const releases = useInfiniteQuery(
    pagedQuery(templateKey(id, 'releases'), (cursor) =>
      api.GET('/templates/{id}/releases', {
        params: { path: { id }, query: { cursor, limit: 20 } },
      }),
    ),
  );
  return (
    <Pane label={t.releases} edge="start" w={270} gap="xs">
      <Title order={2} size="h4">
        {t.releases}
      </Title>
      {live_revision && (
        <Group gap={8} fz="xs" c="dimmed">
          {t.forApps}
          {Object.entries(FORMATS).map(([name, suffix]) => (
            <Anchor key={name} inherit fw={600} href={`/themes/${id}${suffix}`} target="_blank">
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
              <ReleaseRow key={release.id} release={release} onReview={onReview} />
            ))
          )
        }
      </Loaded>
      <LoadMore query={releases} />
    </Pane>
  );
}
