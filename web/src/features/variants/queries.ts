import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import { allHoldsHeader } from '@/api/holdTokens';
import { refreshGallery, refreshTemplate } from '@/api/templates';
import type { TemplateSummary, UpdatedVariant } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { byName, KIN_REFRESH_MS, loadVariants } from '@/api/variants';

/** What an update does to one variant. */
export type Outcome = Omit<UpdatedVariant, 'revision'>;

export function isTouched({ changed, kept }: Outcome): boolean {
  return changed.length + kept.length > 0;
}

export function useVariants(parent: string): UseQueryResult<TemplateSummary[]> {
  return useQuery({
    queryKey: ['templates', 'variants of', parent],
    queryFn: () => loadVariants(parent),
    refetchInterval: KIN_REFRESH_MS,
  });
}

export function isBehind(variant: TemplateSummary, parent: TemplateSummary): boolean {
  return (variant.parent?.revision ?? parent.revision) < parent.revision;
}

/** Those that it touches come first. A variant's other edits make no difference to this. */
export async function planUpdate(id: string, revision: number): Promise<Outcome[]> {
  const headers = allHoldsHeader();
  const request = { headers, params: { path: { id } }, body: { revision, dry_run: true } };
  const { items } = await body(api.POST('/templates/{id}/variants/update', request));
  return items
    .map(({ template, name, changed, kept }) => ({ template, name, changed, kept }))
    .sort((a, b) => Number(isTouched(b)) - Number(isTouched(a)) || byName(a, b));
}

/** Answers with the number of variants. */
export async function applyUpdate(id: string, revision: number, key: KeyHeader): Promise<number> {
  const headers = { ...key, ...allHoldsHeader() };
  const request = { headers, params: { path: { id } }, body: { revision } };
  const answer = body(api.POST('/templates/{id}/variants/update', request));
  return (await answer.finally(refreshGallery)).items.length;
}

/** Adopts or detaches a template, as it was at the revision that was shown. */
export async function setParent(
  { id, revision: base }: Pick<TemplateSummary, 'id' | 'revision'>,
  parent: string | null,
  headers: KeyHeader,
): Promise<void> {
  const request = { headers, params: { path: { id }, query: { base } }, body: { parent } };
  await api
    .PUT('/templates/{id}/parent', request)
    .finally(() => Promise.all([refreshGallery(), refreshTemplate(id, 'head')]));
}
