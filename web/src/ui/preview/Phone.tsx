import { Box, Center, SegmentedControl } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { common } from '../text';
import { ChatRoom, type ChatRoomProps } from './ChatRoom';
import type { Mode } from './look';

const PHONE = { width: 372, height: 740 };

/** A chat room laid out at a phone's size, and scaled down to the space that there is. */
export function Phone(props: ChatRoomProps): ReactNode {
  const { ref, width, height } = useElementSize();
  const scale = Math.min(width / PHONE.width, height / PHONE.height, 1.1);
  return (
    <Center ref={ref} flex={1} w="100%" mih={0} pos="relative">
      <Box
        pos="absolute"
        bd="7px solid #0b0c12"
        bdrs={46}
        style={{
          ...PHONE,
          transform: `scale(${scale})`,
          overflow: 'hidden',
          boxShadow: '0 0 0 2px #3d4152, 0 18px 44px #10122a38',
        }}
      >
        <ChatRoom {...props} />
      </Box>
    </Center>
  );
}

export function ModeSwitch(props: { value: Mode; onChange: (mode: Mode) => void }): ReactNode {
  const data = (['light', 'dark'] as const).map((value) => ({ value, label: common[value] }));
  return <SegmentedControl size="xs" aria-label={common.previewMode} data={data} {...props} />;
}
