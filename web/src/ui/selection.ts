/** The templates that are ticked for a joint release. They outlast filters, pages and a reload. */
import { MAX_JOINT } from '@/api/releases';
import { useSession } from '@/api/session';
import { readStored, writeStored } from '@/lib/storage';
import { Store, useStore } from '@/lib/store';

/** Names by id, in the order in which they were ticked. */
export type Selected = Record<string, string>;

interface Stored {
  /** The next person to sign in on this tab starts with nothing. */
  owner?: string | null;
  selected: Selected;
}

export interface Selection {
  selected: Selected;
  count: number;
  /** Takes as many as there is room for. */
  add: (templates: { id: string; name: string }[]) => void;
  remove: (ids: string[]) => void;
}

const NONE: Selected = {};
const stored = new Store(
  JSON.parse(readStored('sessionStorage', 'selection') ?? 'null') as Stored | null,
);

export function useSelection(): Selection {
  const owner = useSession().data?.id;
  const own = (kept: Stored | null): Selected =>
    kept && kept.owner === owner ? kept.selected : NONE;
  const change = (edit: (names: Map<string, string>) => void): void => {
    const names = new Map(Object.entries(own(stored.get())));
    edit(names);
    stored.set({ owner, selected: Object.fromEntries([...names].slice(0, MAX_JOINT)) });
    writeStored('sessionStorage', 'selection', JSON.stringify(stored.get()));
  };
  const selected = own(useStore(stored));
  return {
    selected,
    count: Object.keys(selected).length,
    add: (templates) => change((names) => templates.forEach(({ id, name }) => names.set(id, name))),
    remove: (ids) => change((names) => ids.forEach((id) => names.delete(id))),
  };
}
