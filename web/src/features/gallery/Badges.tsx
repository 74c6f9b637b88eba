import { Badge, Group } from '@mantine/core';
import {
  IconBroadcast,
  IconClock,
  IconFolders,
  IconGitBranch,
  IconHourglass,
  IconLock,
  IconTicket,
  IconUpload,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useUsesCollections } from '@/api/collections';
import type { TemplateSummary } from '@/api/types';
import { EndBadge, TimeBadge } from '@/ui/TimeBadge';
import { t } from './text';

export function CollectionBadge({ template }: { template: TemplateSummary }): ReactNode {
  if (!useUsesCollections()) return null;
  return (
    <Badge
      variant="default"
      title={t.inCollection(template.collection)}
      leftSection={<IconFolders size={13} />}
    >
      {template.collection}
    </Badge>
  );
}

/** How a template stands, on its card. */
export function Badges({ template }: { template: TemplateSummary }): ReactNode {
  const { live_revision, scheduled_at, ends_at, revision, hold, uploading, schema } = template;
  const { parent, variants, edition } = template;
  return (
    <Group gap={6}>
      {live_revision ? (
        <Badge color="green" leftSection={<IconBroadcast size={13} />}>
          {live_revision === revision ? t.live : t.liveBehind}
        </Badge>
      ) : (
        !scheduled_at && <Badge color="gray">{t.draft}</Badge>
      )}
      {ends_at && <EndBadge at={ends_at} />}
      {scheduled_at && <TimeBadge icon={IconClock} label={t.scheduled} at={scheduled_at} />}
      {template.in_review && (
        <Badge color="orange" leftSection={<IconHourglass size={13} />}>
          {t.in_review}
        </Badge>
      )}
      {edition && (
        <Badge leftSection={<IconTicket size={13} />}>
          {edition.claimed < edition.stock
            ? t.claimed(edition.claimed, edition.stock)
            : t.soldOut(edition.stock)}
        </Badge>
      )}
      {parent && (
        <Badge color="gray" leftSection={<IconGitBranch size={13} />}>
          {t.variantOf(parent.name)}
        </Badge>
      )}
      {variants > 0 && (
        <Badge color="gray" leftSection={<IconGitBranch size={13} />}>
          {t.variants(variants)}
        </Badge>
      )}
      {hold && (
        <Badge color="orange" leftSection={<IconLock size={13} />}>
          {t.heldBy(hold.holder)}
        </Badge>
      )}
      {uploading && <Badge leftSection={<IconUpload size={13} />}>{t.uploading}</Badge>}
      {schema !== 'chat-room' && <Badge variant="default">{schema}</Badge>}
      <CollectionBadge template={template} />
    </Group>
  );
}
