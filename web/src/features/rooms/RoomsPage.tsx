import { Button, Checkbox, Container, Group, TextInput } from '@mantine/core';
import { useDebouncedValue, useDocumentTitle } from '@mantine/hooks';
import { IconDoor, IconShieldLock } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useRights } from '@/api/rights';
import { Listing } from '@/ui/Listing';
import { RoomName } from '@/ui/RoomName';
import { Empty } from '@/ui/states';
import { common } from '@/ui/text';
import { TYPING_PAUSE_MS, useUrlFilter } from '@/ui/useUrlFilter';
import { roomsQuery, type RoomFilter } from './queries';
import { ReviewDialog } from './ReviewDialog';
import { LastChange, RoomTheme } from './RoomFacts';
import { Thumbnails } from './RoomPicture';
import { t } from './text';
import { ThemeFilter } from './ThemeFilter';

function Rooms(): ReactNode {
  const [room, setRoom] = useUrlFilter('room');
  const [theme, setTheme] = useUrlFilter('theme');
  const [pictures, setPictures] = useUrlFilter('pictures');
  // Not trimmed, since a space may be part of an id.
  const [sought] = useDebouncedValue(room, TYPING_PAUSE_MS);
  const [reviewed, setReviewed] = useState<string>();
  const filter: RoomFilter = sought
    ? { room: sought }
    : { theme: theme || undefined, with_images: pictures ? true : undefined };
  const filters = (
    <Group gap="xs" align="end">
      <TextInput
        type="search"
        flex="1 1 200px"
        spellCheck={false}
        label={t.room}
        placeholder={t.wholeId}
        value={room}
        onChange={(event) => setRoom(event.target.value)}
      />
      <ThemeFilter value={theme} disabled={room !== ''} onChange={setTheme} />
      <Checkbox
        my={8}
        label={t.withPictures}
        checked={pictures !== ''}
        disabled={room !== ''}
        onChange={(event) => setPictures(event.target.checked ? 'true' : '')}
      />
    </Group>
  );
  return (
    <Container size={1040} w="100%" py="xl">
      <Listing
        isPage
        title={common.rooms}
        hint={t.hint}
        notice={filters}
        query={roomsQuery(filter)}
        empty={{ icon: IconDoor, title: Object.values(filter).some(Boolean) ? t.noMatch : t.none }}
        keyOf={({ room }) => room}
        columns={[
          [
            t.room,
            ({ room }) => (
              <b>
                <RoomName room={room} />
              </b>
            ),
          ],
          [t.theme, (room) => <RoomTheme room={room} />],
          [t.pictures, ({ pictures }) => <Thumbnails pictures={pictures} />],
          [t.changed, (room) => <LastChange room={room} />],
          [
            t.actions,
            ({ room }) => (
              <Button
                size="xs"
                variant="default"
                aria-label={t.reviewOf(room)}
                onClick={() => setReviewed(room)}
              >
                {t.review}
              </Button>
            ),
          ],
        ]}
      />
      {reviewed !== undefined && (
        <ReviewDialog id={reviewed} onClose={() => setReviewed(undefined)} />
      )}
    </Container>
  );
}

export function RoomsPage(): ReactNode {
  useDocumentTitle(`${common.rooms} · Themekeep`);
  if (!useRights().hasEverywhere('publisher'))
    return <Empty icon={IconShieldLock} title={t.onlyPublishers} />;
  return <Rooms />;
}
