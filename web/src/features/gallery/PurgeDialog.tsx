import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '@/api/client';
import { isPassing } from '@/api/problem';
import { loadFate, type Fate } from '@/api/trash';
import type { TemplateSummary } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { Loaded, notifyDone } from '@/ui/states';
import { useShownFacts } from '@/ui/useShownFacts';
import { refreshEverywhere } from './refresh';
import { t } from './text';

function Stakes({ fate, listed }: { fate: Fate; listed: TemplateSummary }): ReactNode {
  if (fate === 'restored') return t.restoredMeanwhile(listed.name);
  if (fate === 'purged') return t.purgedMeanwhile(listed.name);
  const { name, revision, updated_by, edition, variants } = fate === 'unknown' ? listed : fate;
  return (
    <>
      {t.purgeHint(name)} {t.lastSaved(revision, updated_by)}
      {variants > 0 && <Text inherit>{t.purgeLeavesVariants(variants)}</Text>}
      {edition && <Text inherit>{t.purgesClaims(edition.claimed)}</Text>}
      <Text inherit fw={600}>
        {t.purgeIsFinal}
      </Text>
    </>
  );
}

interface PurgeDialogProps {
  template: TemplateSummary;
  onClose: () => void;
}

export function PurgeDialog({ template, onClose }: PurgeDialogProps): ReactNode {
  const { id, name } = template;
  const { query, confirm } = useShownFacts(() => loadFate(id, name));
  const failed = async (error: unknown): Promise<void> => {
    // It may be only the answer that was lost.
    if (isPassing(error) && (await loadFate(id, name)) === 'purged') return;
    // If somebody got in between, the dialog says what they did.
    await confirm();
    throw error;
  };
  const purge = async (): Promise<void> => {
    try {
      const fate = await confirm();
      await api.POST('/templates/{id}/purge', { params: { path: { id } } }).catch(failed);
      notifyDone(t.purged(typeof fate === 'object' ? fate.name : name));
    } finally {
      await refreshEverywhere(id);
    }
  };
  return (
    <FormDialog
      danger
      title={t.purge}
      submitLabel={t.purge}
      disabled={!query.data || query.data === 'restored' || query.data === 'purged'}
      action={purge}
      onClose={onClose}
    >
      <Loaded query={query}>{(fate) => <Stakes fate={fate} listed={template} />}</Loaded>
    </FormDialog>
  );
}
