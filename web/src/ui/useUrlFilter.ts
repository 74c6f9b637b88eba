import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router';

export const TYPING_PAUSE_MS = 250;

/** `settled` is the value to search for: trimmed, and as it was at the last pause in typing. */
export type UrlFilter = [value: string, set: (value: string) => void, settled: string];

/** A filter that is kept in the address, so that Back, a reload and a link all find it again. */
export function useUrlFilter(name: string): UrlFilter {
  const [search, setSearch] = useSearchParams();
  const [{ key }, arrival] = [useLocation(), useNavigationType()];
  // The address follows a moment later, which is too late for an input.
  const [typed, setTyped] = useState<{ value: string; at: string }>();
  if (typed && typed.at !== key) {
    setTyped(arrival === NavigationType.Replace ? { ...typed, at: key } : undefined);
  }
  const set = (value: string): void => {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setTyped({ value, at: key });
    setSearch(next, { replace: true });
  };
  const value = typed?.value ?? search.get(name) ?? '';
  const [settled] = useDebouncedValue(value.trim(), TYPING_PAUSE_MS);
  return [value, set, settled];
}
