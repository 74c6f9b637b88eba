import { queryClient } from '@/api/client';
import { refreshTemplate } from '@/api/templates';

/** In the gallery, and on the template's own pages. */
export async function refreshEverywhere(id: string): Promise<void> {
  await queryClient.invalidateQueries({ queryKey: ['templates'] });
  await refreshTemplate(id, 'head');
}
