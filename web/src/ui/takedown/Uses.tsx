import { Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import { IconBroadcast } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { BlobReport, BlobUse } from '@/api/types';
import { RoomLink } from '../RoomName';
import { t } from './text';

function urgency({ is_live, is_current, is_trashed }: BlobUse): number {
  return is_live ? 3 : is_trashed ? 0 : is_current ? 2 : 1;
}

function Standing({ use }: { use: BlobUse }): ReactNode {
  if (use.is_live)
    return (
      <Badge color="green" variant="filled" leftSection={<IconBroadcast size={13} />}>
        {t.live}
      </Badge>
    );
  const standing = use.is_trashed ? t.trashed : use.is_current ? t.current : t.earlier;
  return <Badge color="gray">{standing}</Badge>;
}

/** Wherever a file's bytes are or were, with what apps see first. */
export function Uses({ report }: { report: BlobReport }): ReactNode {
  const { uses, has_more, rooms, has_more_rooms } = report;
  const row = (use: BlobUse): ReactNode => (
    <Group component="li" key={`${use.template}/${use.path}`} gap="xs" wrap="nowrap">
      <Text inherit flex={1} style={{ overflowWrap: 'anywhere' }}>
        {use.is_trashed ? (
          use.name
        ) : (
          // In a tab of its own, so that the dialog stays as it is.
          <Anchor
            inherit
            underline="always"
            component={Link}
            target="_blank"
            to={`/templates/${use.template}/files`}
          >
            {use.name}
          </Anchor>
        )}{' '}
        <Text span inherit c="dimmed">
          {use.path}
        </Text>
      </Text>
      <Standing use={use} />
    </Group>
  );
  return (
    <Stack component="section" aria-label={t.uses} gap={6}>
      <b>{t.uses}</b>
      {uses.length === 0 ? (
        t.noUses
      ) : (
        <Stack component="ul" gap={6} m={0} p={0}>
          {[...uses].sort((one, other) => urgency(other) - urgency(one)).map(row)}
        </Stack>
      )}
      {rooms.length > 0 && (
        <>
          <b>{t.rooms}</b>
          <Stack component="ul" gap={6} m={0} p={0}>
            {rooms.map(({ room, value, is_current }) => (
              <Group component="li" key={value} gap="xs" wrap="nowrap" justify="space-between">
                <RoomLink room={room} underline="always" target="_blank" />
                <Badge flex="none" color={is_current ? 'green' : 'gray'}>
                  {is_current ? t.inUse : t.unused}
                </Badge>
              </Group>
            ))}
          </Stack>
        </>
      )}
      {(has_more || has_more_rooms) && <b>{t.moreUses}</b>}
    </Stack>
  );
}
