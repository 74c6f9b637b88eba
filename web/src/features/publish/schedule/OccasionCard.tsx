import { Anchor, Badge, Button, Group, Stack, Text } from '@mantine/core';
import { IconFlag, IconRocket } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useRights } from '@/api/rights';
import type { ScheduleEntry } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { common } from '@/ui/text';
import { GroupBadge } from '../GroupBadge';
import { t as words } from '../text';
import type { Occasion } from './agenda';
import { t } from './text';

const FOLDED_ROWS = 6;

interface RowProps {
  entry: ScheduleEntry;
  onCallOff: (() => void) | undefined;
}

function Row({ entry: { name, event, release }, onCallOff }: RowProps): ReactNode {
  const { template, revision, ends_at } = release;
  return (
    <Group
      role="listitem"
      gap="xs"
      py={6}
      wrap="nowrap"
      style={{ borderTop: '1px solid var(--line)' }}
    >
      <Group flex={1} miw={0} gap="0 10px" align="baseline">
        <Anchor
          component={Link}
          to={`/templates/${template}/publish?revision=${revision}`}
          size="sm"
          fw={550}
          miw={0}
        >
          {name}
        </Anchor>
        <Text span size="xs" c="dimmed">
          {common.revision(revision)}
          {event === 'starts' && ends_at && ` · ${t.until(formatZonedTime(ends_at))}`}
        </Text>
      </Group>
      {onCallOff && (
        <Button
          size="compact-xs"
          variant="default"
          aria-label={words.unscheduleOf(name)}
          onClick={onCallOff}
        >
          {words.unschedule}
        </Button>
      )}
    </Group>
  );
}

interface OccasionCardProps {
  occasion: Occasion;
  /** The next page may have more of it. */
  isCut: boolean;
  onCallOff: (entry: ScheduleEntry) => void;
  onCallOffGroup: (group: string, start: string) => void;
}

export function OccasionCard(props: OccasionCardProps): ReactNode {
  const {
    occasion: { entries },
    isCut,
    onCallOff,
    onCallOffGroup,
  } = props;
  const [{ at, event, release }] = entries;
  const { group, author, note } = release;
  const [isUnfolded, setIsUnfolded] = useState(false);
  const starts = event === 'starts';
  const { hasIn } = useRights();
  const canCallOff = ({ collection }: ScheduleEntry): boolean =>
    starts && hasIn(collection, 'publisher');
  const EventIcon = starts ? IconRocket : IconFlag;
  const count = group && (isCut ? t.countSoFar : t.count)(entries.length);
  const time = formatZonedTime(at);
  return (
    <Stack
      component="article"
      aria-label={`${t[event]} ${time}`}
      className="panel"
      px="md"
      pt="sm"
      pb={6}
      gap={6}
    >
      <Group gap="xs">
        <Badge color={starts ? 'green' : 'orange'} leftSection={<EventIcon size={13} />}>
          {t[event]}
        </Badge>
        <Text component="time" dateTime={at} fw={600}>
          {time}
        </Text>
        {group && <GroupBadge group={group} />}
        {group && entries.every(canCallOff) && (
          <Button
            size="compact-xs"
            variant="light"
            color="red"
            ml="auto"
            onClick={() => onCallOffGroup(group, at)}
          >
            {t.callOffAll}
          </Button>
        )}
      </Group>
      <Text size="xs" c="dimmed">
        {[count, author, note].filter(Boolean).join(' · ')}
      </Text>
      <div role="list">
        {entries.slice(0, isUnfolded ? undefined : FOLDED_ROWS).map((entry) => (
          <Row
            key={entry.release.id}
            entry={entry}
            onCallOff={canCallOff(entry) ? () => onCallOff(entry) : undefined}
          />
        ))}
      </div>
      {entries.length > FOLDED_ROWS && (
        <Button
          size="compact-xs"
          variant="subtle"
          mr="auto"
          aria-expanded={isUnfolded}
          onClick={() => setIsUnfolded(!isUnfolded)}
        >
          {isUnfolded ? t.showFewer : t.showAll(entries.length - FOLDED_ROWS)}
        </Button>
      )}
    </Stack>
  );
}
