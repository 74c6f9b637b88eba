import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useId, useRef } from 'react';
import { queryClient } from '@/api/client';
import type { KeyHeader } from '@/api/useOnce';
import { equal } from '@/lib/json';

/** What a dialog showed is no longer so, and its action was not carried out. */
export class ChangedMeanwhile extends Error {}

export interface ShownFacts<T> {
  query: UseQueryResult<T>;
  /**
   * Answers with the facts if they still hold. If not, shows the new ones and throws. A write that
   * is repeated under the same key is not checked again, since it may itself have changed them.
   */
  confirm: (write?: KeyHeader) => Promise<T>;
}

/**
 * What a dialog asks the operator to decide on. No live update changes it under their hand: only
 * their choice of another `subject` does.
 */
export function useShownFacts<T>(load: () => Promise<T>, subject?: string): ShownFacts<T> {
  const queryKey = ['shown facts', useId(), subject];
  const query = useQuery({ queryKey, queryFn: load, staleTime: 'static', gcTime: 0 });
  const shown = query.data;
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);
  const confirmedKey = useRef<string>(undefined);
  const confirm = async (write?: KeyHeader): Promise<T> => {
    const key = write?.['Idempotency-Key'];
    if (key && key === confirmedKey.current && shown !== undefined) return shown;
    const now = await load();
    if (!isOpen.current) throw new Error('The dialog was closed before it had acted.');
    if (equal(now, shown)) {
      confirmedKey.current = key;
      return now;
    }
    queryClient.setQueryData(queryKey, now);
    throw new ChangedMeanwhile();
  };
  return { query, confirm };
}
