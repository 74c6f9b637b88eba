import { Text, Title } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useRights } from '@/api/rights';
import { ChosenRevision, type Chosen } from '@/ui/ChosenRevision';
import { DiffList } from '@/ui/DiffList';
import { LeftOut } from '@/ui/LeftOut';
import { Pane } from '@/ui/Pane';
import { Comparison } from '@/ui/preview/Comparison';
import { Empty } from '@/ui/states';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { Inspection } from './Inspection';
import { Part } from './Part';
import { Previews } from './previews/Previews';
import { PublishForm } from './PublishForm';
import { Releases } from './Releases';
import { t } from './text';

/** Everything here is about one revision, and that is the one that gets published. */
function Review({ revision, choose }: Chosen): ReactNode {
  const { template } = useWorkspace();
  const { id, live_revision: live } = template;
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
        <Inspection revision={revision} />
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
