import { Button, type ButtonProps } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { common } from './text';

export function CopyText({ text, ...look }: { text: string } & ButtonProps): ReactNode {
  const { copied, copy } = useClipboard();
  return (
    // There is no clipboard on plain HTTP.
    <Button {...look} disabled={!window.isSecureContext} onClick={() => copy(text)}>
      {copied ? common.copied : common.copy}
    </Button>
  );
}
