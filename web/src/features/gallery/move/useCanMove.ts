import { useCollections } from '@/api/collections';
import { useRights } from '@/api/rights';

/** A move takes two collections in which the caller is a publisher. */
export function useCanMove(): boolean {
  const { hasIn } = useRights();
  const collections = useCollections().data ?? [];
  return collections.filter(({ name }) => hasIn(name, 'publisher')).length > 1;
}
