import { useCallback, useState, type ReactNode } from 'react';

export type OpenDialog = (make: (onClose: () => void) => ReactNode) => void;

/** Not kept by a template's card, which would take a refusal with it when it leaves the list. */
export function useTemplateDialog(): [ReactNode, OpenDialog] {
  const [dialog, setDialog] = useState<ReactNode>();
  const open = useCallback<OpenDialog>((make) => {
    // One that was closed early may finish while the next is open.
    const made = make(() => setDialog((shown) => (shown === made ? undefined : shown)));
    setDialog(made);
  }, []);
  return [dialog, open];
}
