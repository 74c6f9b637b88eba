/** How many rooms use a theme. Nothing is shown while none does. */
import { Badge, Group, Text } from '@mantine/core';
import { IconDoor } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRoomCount } from '@/api/rooms';
import { useRights } from '@/api/rights';
import { defineText, plural } from '@/lib/language';

const inChinese = (count: number): string => `${count.toLocaleString('zh-CN')} 个房间`;

const t = defineText({
  count: [(n: number) => plural(n, 'room'), inChinese],
  using: [
    (n: number) => `${plural(n, 'room')} ${n === 1 ? 'uses' : 'use'} this theme.`,
    (n) => `有 ${inChinese(n)}正在使用此主题。`,
  ],
});

/** `hint` says what is about to happen to them. */
export function RoomCount({ id, hint }: { id: string; hint: string }): ReactNode {
  const count = useRoomCount(id).data;
  if (!count) return null;
  return (
    <Group gap="xs" wrap="nowrap" align="start">
      <IconDoor size={18} />
      <Text size="sm">
        <b>{t.using(count)}</b> {hint}
      </Text>
    </Group>
  );
}

/** For those who may see the rooms, it leads to them. */
export function RoomBadge({ id }: { id: string }): ReactNode {
  const count = useRoomCount(id).data;
  const maySee = useRights().hasEverywhere('publisher');
  if (!count) return null;
  const look = { flex: 'none', visibleFrom: 'xs', title: t.using(count), children: t.count(count) };
  return maySee ? (
    <Badge {...look} component={Link} to={`/rooms?theme=${id}`} style={{ cursor: 'pointer' }} />
  ) : (
    <Badge {...look} color="gray" />
  );
}
