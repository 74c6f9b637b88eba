import type { ComponentType, ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import { useOwnEdits } from './ownEdits';
import { Spinner } from './states';
import { useWorkspace } from './workspace';

export interface Chosen {
  revision: number;
  choose: (revision: number) => void;
}

/**
 * Gives a page the revision in the address. With none, the newest is put there, once the operator's
 * own typing is saved. Nothing else moves it, so a button always acts on what they have looked at.
 */
export function ChosenRevision({ page: Page }: { page: ComponentType<Chosen> }): ReactNode {
  const { template } = useWorkspace();
  const own = useOwnEdits();
  const [search, setSearch] = useSearchParams();
  const naming = (revision: number): URLSearchParams =>
    new URLSearchParams({ ...Object.fromEntries(search), revision: String(revision) });

  const named = Number(search.get('revision'));
  if (Number.isSafeInteger(named) && named > 0) {
    return (
      <Page revision={named} choose={(chosen) => setSearch(naming(chosen), { replace: true })} />
    );
  }
  if (own.status === 'saving') return <Spinner />;
  return <Navigate replace to={`?${naming(Math.max(template.revision, own.revision))}`} />;
}
