import { Alert, Box, Center, SegmentedControl } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Resolution } from '@/api/resolve';
import type { Mode } from '@/lib/links';
import { Spinner } from '../states';
import { common } from '../text';
import { ChatRoom, type ChatRoomProps } from './ChatRoom';

const PHONE = { width: 372, height: 740 };

type PhoneProps = Omit<ChatRoomProps, 'shades'> & Resolution;

/** A chat room laid out at a phone's size, and scaled down to the space that there is. */
export function Phone({ shades, hasFailed, ...props }: PhoneProps): ReactNode {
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
        {shades && <ChatRoom shades={shades} {...props} />}
      </Box>
      {!shades && <Spinner />}
      {hasFailed && (
        <Alert role="status" color="orange" variant="filled" p="xs" maw={300}>
          {common.linksUnresolved}
        </Alert>
      )}
    </Center>
  );
}

export function ModeSwitch(props: { value: Mode; onChange: (mode: Mode) => void }): ReactNode {
  const data = (['light', 'dark'] as const).map((value) => ({ value, label: common[value] }));
  return <SegmentedControl size="xs" aria-label={common.previewMode} data={data} {...props} />;
}
