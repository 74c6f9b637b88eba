import { Box } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { ChatRoom, type ChatRoomProps } from './ChatRoom';

const ROOM_WIDTH = 380;

/** The top of a chat room, scaled to its parent's width. */
export function Thumbnail(props: Pick<ChatRoomProps, 'config' | 'source'>): ReactNode {
  const { ref, width } = useElementSize();
  const transform = `scale(${width / ROOM_WIDTH})`;
  return (
    <Box ref={ref} w="100%" h="100%" aria-hidden style={{ overflow: 'hidden' }}>
      <Box
        w={ROOM_WIDTH}
        h={520}
        mt={(-28 * width) / ROOM_WIDTH}
        style={{ transform, transformOrigin: '0 0' }}
      >
        <ChatRoom isThumbnail {...props} />
      </Box>
    </Box>
  );
}
