import { Button, FileButton, type ButtonProps } from '@mantine/core';
import { useRef, type ReactNode } from 'react';

/** React's types do not know `webkitdirectory`. */
const INPUTS: Record<'file' | 'files' | 'folder', object> = {
  file: { multiple: false },
  files: {},
  folder: { webkitdirectory: '' },
};

interface ChooseButtonProps extends ButtonProps {
  what: keyof typeof INPUTS;
  onChoose: (files: File[]) => void;
}

export function ChooseButton({ what, onChoose, ...rest }: ChooseButtonProps): ReactNode {
  const reset = useRef<() => void>(null);
  const choose = (files: File[]): void => {
    onChoose(files);
    // Or the same files, mended, could not be chosen again.
    reset.current?.();
  };
  return (
    <FileButton multiple resetRef={reset} inputProps={INPUTS[what]} onChange={choose}>
      {(button) => <Button {...button} variant="default" {...rest} />}
    </FileButton>
  );
}
