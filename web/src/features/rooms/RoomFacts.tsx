import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSchema } from '@/api/templates';
import type { Room } from '@/api/types';
import { asObject, isObject } from '@/lib/json';
import { diff, leafChanges, type Change } from '@/lib/pointer';
import { Schema } from '@/lib/schema';
import { shadesOf, withShades } from '@/lib/shades';
import { RoomName } from '@/ui/RoomName';
import { TemplateLink } from '@/ui/TemplateLink';
import { TimeAgo } from '@/ui/TimeAgo';
import { ValueView } from '@/ui/ValueView';
import { fieldName } from '@/ui/workspace';
import { useLook } from './queries';
import { t } from './text';

export function RoomTheme({ room: { theme } }: { room: Room }): ReactNode {
  return theme ? <TemplateLink id={theme} underline="always" /> : t.noTheme;
}

export function LastChange({ room }: { room: Room }): ReactNode {
  return (
    <>
      <TimeAgo time={room.changed_at} /> · <bdi>{room.changed_by}</bdi>
    </>
  );
}

export function RoomHeading({ room }: { room: Room }): ReactNode {
  return (
    <div>
      <Text fw={650}>
        <RoomName room={room.room} />
      </Text>
      <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
        {t.theme}: <RoomTheme room={room} /> <br />
        {t.changed}: <LastChange room={room} />
      </Text>
    </div>
  );
}

/** A removed value leaves its group behind, empty. */
function overridesOf({ overrides }: Room): Change[] {
  return diff({}, asObject(overrides))
    .flatMap(leafChanges)
    .filter(({ after }) => !isObject(after));
}

/** Every value that the room has set, also those that its theme does not allow now. */
export function Overrides({ room }: { room: Room }): ReactNode {
  const schema = useSchema('chat-room').data ?? new Schema({});
  const look = useLook(room).data;
  const shades = shadesOf(look?.config ?? {});
  const source = { id: room.theme ?? '', assets_revision: look?.source?.assets_revision ?? 0 };
  const row = ({ path, after }: Change): ReactNode => {
    const picture = room.pictures.findIndex(({ value }) => value === after);
    return (
      <div key={path}>
        <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
          {fieldName(schema, path)}
        </Text>
        {picture >= 0 ? (
          t.picture(picture + 1)
        ) : (
          <ValueView value={after} resolved={withShades(shades, path, after)} source={source} />
        )}
      </div>
    );
  };
  const rows = overridesOf(room);
  return (
    <Stack component="section" aria-label={t.overrides} gap={6}>
      <b>{t.overrides}</b>
      {rows.length > 0 ? rows.map(row) : t.noOverrides}
    </Stack>
  );
}
