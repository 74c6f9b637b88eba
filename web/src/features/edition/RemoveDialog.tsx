import { useState, type ReactNode } from 'react';
import { api } from '@/api/client';
import { isGone, problemOf } from '@/api/problem';
import type { KeyHeader } from '@/api/useOnce';
import { FormDialog } from '@/ui/FormDialog';
import { ChangedMeanwhile } from '@/ui/useShownFacts';
import { isOutdated, loadSale, refreshSale, type Sale } from './queries';
import { TermList } from './TermList';
import { t } from './text';

interface RemoveDialogProps {
  id: string;
  sale: Sale;
  onClose: () => void;
}

export function RemoveDialog({ id, sale, onClose }: RemoveDialogProps): ReactNode {
  const [shown, setShown] = useState(sale);
  const remove = async (key: KeyHeader): Promise<void> => {
    const params = { path: { id }, header: { ...key, 'If-Match': shown.etag } };
    try {
      await api.DELETE('/templates/{id}/edition', { params });
    } catch (error) {
      if (!isOutdated(error) && !isGone(error)) throw error;
      // If there is none now, a colleague has done what was meant.
      const now = await loadSale(id);
      if (now) {
        setShown(now);
        throw new ChangedMeanwhile();
      }
    }
    await refreshSale(id);
  };
  return (
    <FormDialog
      danger
      title={t.remove}
      submitLabel={t.remove}
      describe={(error) => problemOf(error)?.code === 'wrong_state' && t.cannotRemove}
      action={(_, headers) => remove(headers)}
      onClose={onClose}
    >
      {t.removeHint}
      <TermList terms={shown} />
    </FormDialog>
  );
}
