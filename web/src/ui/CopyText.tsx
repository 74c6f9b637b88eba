import { Button, type ButtonProps } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { common } from './text';

interface CopyTextProps extends ButtonProps {
  text: string;
  label?: string;
}

export function CopyText({ text, label = common.copy, ...look }: CopyTextProps): ReactNode {
  const { copied, copy } = useClipboard();
  return (
    // There is no clipboard on plain HTTP.
    <Button {...look} disabled={!window.isSecureContext} onClick={() => copy(text)}>
      {copied ? common.copied : label}
    </Button>
  );
}
