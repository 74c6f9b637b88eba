import { IconTrash, IconTrashX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Fate } from '@/api/trash';
import { Banner } from '@/ui/Banner';
import { t } from './text';

/** For a template that went to the trash after it was opened, and may since have been erased. */
export function GoneBanner({ fate }: { fate: Fate | undefined }): ReactNode {
  if (fate === 'purged') return <Banner icon={IconTrashX} color="red" message={t.purged} />;
  return fate && <Banner icon={IconTrash} color="red" message={t.trashed} />;
}
