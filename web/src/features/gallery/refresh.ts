import { refreshGallery, refreshTemplate } from '@/api/templates';

/** In the gallery, and on the template's own pages. */
export async function refreshEverywhere(id: string): Promise<void> {
  await refreshGallery();
  await refreshTemplate(id, 'head');
}
