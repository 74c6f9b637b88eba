import { Code, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Delivery } from '@/api/types';
import { stringifyJson } from '@/lib/jsonText';
import { CopyText } from '@/ui/CopyText';
import { Dialog, DialogButtons } from '@/ui/Dialog';

interface PayloadDialogProps {
  delivery: Delivery;
  onClose: () => void;
}

export function PayloadDialog({ delivery, onClose }: PayloadDialogProps): ReactNode {
  const text = stringifyJson(delivery.payload, '');
  return (
    <Dialog title={delivery.type} size={640} onClose={onClose}>
      <Stack gap="xs">
        <Text size="sm">
          <Code>webhook-id: {delivery.id}</Code>
        </Text>
        <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          {text}
        </Code>
        <DialogButtons>
          <CopyText variant="default" text={text} />
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
