import { useState } from 'react';

interface FirstItems<T> {
  shown: T[];
  hasNextPage: boolean;
  isFetchingNextPage: false;
  fetchNextPage: () => Promise<void>;
}

/** The start of a list that is too long to draw at once. `LoadMore` takes it for a query. */
export function useFirstItems<T>(items: T[], step: number): FirstItems<T> {
  const [count, setCount] = useState(step);
  return {
    shown: items.slice(0, count),
    hasNextPage: items.length > count,
    isFetchingNextPage: false,
    fetchNextPage: () => Promise.resolve(setCount(count + step)),
  };
}
