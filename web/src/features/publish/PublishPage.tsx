import { Stack, Text, Title } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useRights } from '@/api/rights';
import { isChatRoom, useConfigAt } from '@/api/templates';
import { CatalogueNote } from '@/ui/CatalogueNote';
import { ChosenRevision, type Chosen } from '@/ui/ChosenRevision';
import { DiffList } from '@/ui/DiffList';
import { LeftOut } from '@/ui/LeftOut';
import { Pane } from '@/ui/Pane';
import { Comparison } from '@/ui/preview/Comparison';
import { RoomCount } from '@/ui/RoomCount';
import { Empty } from '@/ui/states';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { Checks } from './Checks';
import { checksQuery } from './checksQuery';
import { FileSummary } from './FileSummary';
import { Previews } from './previews/Previews';
import { PublishForm } from './PublishForm';
import { Releases } from './Releases';
import { t } from './text';

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack gap="xs" pt="md" style={{ borderTop: '1px solid var(--line)' }}>
      <Title order={3} size="sm">
        {title}
      </Title>
      {children}
    </Stack>
  );
}

/** Everything here is about one revision, and that is the one that gets published. */
function Review({ revision, choose }: Chosen): ReactNode {
  const { template, schema } = useWorkspace();
  const { id, live_revision: live } = template;
  const config = useConfigAt(id, revision).data;
  const checks = useQuery(checksQuery(id, revision)).data;
  const canPublish = useRights().hasIn(template.collection, 'publisher');
  const differs = live != null && live !== revision;
  return (
    <>
      <Pane label={t.review} width={340}>
        <Title order={2} size="h4">
          {common.revision(revision)}
        </Title>
        <LeftOut revision={revision} choose={choose} />
        {canPublish ? (
          <PublishForm revision={revision} />
        ) : (
          <Text size="sm" c="dimmed">
            {t.needsPublisher}
          </Text>
        )}
        <RoomCount id={id} hint={t.reachesRooms} />
        {isChatRoom(template) && <CatalogueNote config={config} />}
        <Part title={t.checks}>
          <Checks id={id} revision={revision} schema={schema} />
        </Part>
        {checks && checks.download.files + checks.private.files > 0 && (
          <Part title={common.files}>
            <FileSummary title={t.download} list={checks.download} />
            <FileSummary title={t.private} list={checks.private} />
          </Part>
        )}
        <Part title={t.difference}>
          {differs ? (
            <DiffList from={live} to={revision} />
          ) : (
            <Text size="sm" c="dimmed">
              {live ? t.isLive : t.firstRelease}
            </Text>
          )}
        </Part>
        {canPublish && (
          <Part title={t.previews}>
            <Previews id={id} revision={revision} />
          </Part>
        )}
      </Pane>
      <Comparison
        before={differs ? { label: t.live(live), revision: live } : undefined}
        after={{ label: (live === revision ? t.live : t.candidate)(revision), revision }}
      />
      <Releases onReview={choose} />
    </>
  );
}

export function PublishPage(): ReactNode {
  if (useWorkspace().trashed) return <Empty icon={IconTrash} color="gray" title={t.trashed} />;
  return <ChosenRevision page={Review} />;
}
