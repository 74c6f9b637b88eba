import type { TemplateSummary } from '@/api/types';
import type { Sale } from './queries';

export type SaleState = 'soldOut' | 'closed' | 'ended' | 'notLive' | 'notOpen' | 'selling';

/** Of several reasons why nobody can claim, it gives the one that waiting will not lift. */
export function saleState(
  { stock, claimed, opens_at, closes_at, readAt }: Sale,
  { live_revision, ends_at }: Pick<TemplateSummary, 'live_revision' | 'ends_at'>,
): SaleState {
  const hasCome = (time?: string | null): boolean => !!time && Date.parse(time) <= readAt;
  if (claimed >= stock) return 'soldOut';
  if (hasCome(closes_at)) return 'closed';
  if (!live_revision) return 'notLive';
  if (hasCome(ends_at)) return 'ended';
  return opens_at && !hasCome(opens_at) ? 'notOpen' : 'selling';
}
