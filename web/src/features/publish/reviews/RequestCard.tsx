import { Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { reviewLink } from '@/api/releases';
import type { WaitingRequest } from '@/api/types';
import { common } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { StateBadge, Verdict } from '../standing';
import { t as words } from '../text';
import { Deadline } from './Deadline';
import { t } from './text';
import { useObjection } from './useObjection';

export function RequestCard({ request }: { request: WaitingRequest }): ReactNode {
  const { release, name, collection, count, can_approve, deadline } = request;
  const objection = useObjection(release, [collection]);
  const isWaiting = release.state === 'in_review';
  const title = t.request(name, count);
  return (
    <Stack
      component="article"
      aria-label={title}
      className="panel"
      px="md"
      py="sm"
      gap={4}
      fz="sm"
      style={{ overflowWrap: 'anywhere' }}
    >
      <Group gap="xs">
        <Anchor component={Link} to={reviewLink(release)} fw={600} mr="auto">
          {title}
        </Anchor>
        <Badge variant="default">{collection}</Badge>
        {isWaiting ? deadline && <Deadline at={deadline} /> : <StateBadge state={release.state} />}
      </Group>
      <Text size="xs" c="dimmed">
        {count === 1 && `${common.revision(release.revision)} · `}
        {t.sentBy(release.author)} · <TimeAgo time={release.created_at} />
        {release.note && ` · ${words.quoted(release.note)}`}
      </Text>
      <Verdict release={release} />
      {isWaiting && !can_approve && objection}
    </Stack>
  );
}
