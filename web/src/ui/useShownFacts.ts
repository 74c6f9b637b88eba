import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useId, useRef } from 'react';
import { queryClient } from '@/api/client';
import { equal } from '@/lib/json';

/** What a dialog showed is no longer so, and its action was not carried out. */
export class ChangedMeanwhile extends Error {}

export interface ShownFacts<T> {
  query: UseQueryResult<T>;
  /** Answers with the facts if they still hold. If not, shows the new ones and throws. */
  confirm: () => Promise<T>;
}

/** What a dialog asks the operator to decide on. No live update changes it under their hand. */
export function useShownFacts<T>(load: () => Promise<T>): ShownFacts<T> {
  const queryKey = ['shown facts', useId()];
  const query = useQuery({ queryKey, queryFn: load, staleTime: 'static', gcTime: 0 });
  const shown = query.data;
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);
  const confirm = async (): Promise<T> => {
    const now = await load();
    if (!isOpen.current) throw new Error('The dialog was closed before it had acted.');
    if (equal(now, shown)) return now;
    queryClient.setQueryData(queryKey, now);
    throw new ChangedMeanwhile();
  };
  return { query, confirm };
}
