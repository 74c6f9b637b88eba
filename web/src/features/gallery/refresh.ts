import { queryClient } from '@/api/client';
import { refreshTemplate } from '@/api/templates';

export function refreshGallery(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['templates'] });
}

/** In the gallery, and on the template's own pages. */
export async function refreshEverywhere(id: string): Promise<void> {
  await refreshGallery();
  await refreshTemplate(id, 'head');
}
