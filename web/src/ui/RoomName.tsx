import { Anchor, type AnchorProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

/** A room's id, with all its spaces, and kept from turning the text around it. */
export function RoomName({ room }: { room: string }): ReactNode {
  return <bdi style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{room}</bdi>;
}

type RoomLinkProps = AnchorProps & { room: string; target?: string };

export function RoomLink({ room, ...rest }: RoomLinkProps): ReactNode {
  return (
    <Anchor inherit component={Link} to={`/rooms?${new URLSearchParams({ room })}`} {...rest}>
      <RoomName room={room} />
    </Anchor>
  );
}
