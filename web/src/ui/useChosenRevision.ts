import { useState } from 'react';
import { useSearchParams } from 'react-router';
import { useWorkspace } from './workspace';

/**
 * The revision that a page is about: the one in the address, or else the newest when it opened.
 * A colleague's save never moves it, so a button always acts on what the operator has looked at.
 */
export function useChosenRevision(): [number, (revision: number) => void] {
  const [atOpening] = useState(useWorkspace().template.revision);
  const [search, setSearch] = useSearchParams();
  const named = Number(search.get('revision'));
  const choose = (revision: number): void =>
    setSearch({ revision: String(revision) }, { replace: true });
  return [Number.isInteger(named) && named > 0 ? named : atOpening, choose];
}
