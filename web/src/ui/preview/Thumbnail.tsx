import { Box, Skeleton } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useShades } from '@/api/resolve';
import { ChatRoom, type ChatRoomProps } from './ChatRoom';

const ROOM_WIDTH = 380;

type ThumbnailProps = Pick<ChatRoomProps, 'config' | 'source'> & { schema: string };

/** The top of a chat room, scaled to its parent's width. */
export function Thumbnail({ schema, ...props }: ThumbnailProps): ReactNode {
  const { shades } = useShades(schema, props.config);
  const { ref, width } = useElementSize();
  const transform = `scale(${width / ROOM_WIDTH})`;
  return (
    <Box ref={ref} w="100%" h="100%" aria-hidden style={{ overflow: 'hidden' }}>
      {shades ? (
        <Box
          w={ROOM_WIDTH}
          h={520}
          mt={(-28 * width) / ROOM_WIDTH}
          style={{ transform, transformOrigin: '0 0' }}
        >
          <ChatRoom isThumbnail shades={shades} {...props} />
        </Box>
      ) : (
        <Skeleton radius={0} h="100%" />
      )}
    </Box>
  );
}
