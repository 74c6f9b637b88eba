import { useCallback, useEffect, useRef } from 'react';
import { useWorkspace } from '@/ui/workspace';
import { pinField } from './draft/draft';
import { useEditor } from './editorContext';

/** Handlers that keep live updates out of a field while the focus is in it. */
export function usePin(path: string): { onFocus: () => void; onBlur: () => void } {
  const { saver } = useEditor();
  const { canEdit } = useWorkspace();
  const leaving = useRef<number>(undefined);
  const unpin = useCallback(
    () => saver.update((draft) => (draft.pin?.path === path ? pinField(draft, undefined) : draft)),
    [saver, path],
  );
  useEffect(() => unpin, [unpin]);
  return {
    onFocus: () => {
      clearTimeout(leaving.current);
      if (canEdit) saver.update((draft) => pinField(draft, path));
    },
    // Waits a tick, since the focus may only be moving between the controls of one field.
    onBlur: () => {
      leaving.current = window.setTimeout(unpin);
    },
  };
}
