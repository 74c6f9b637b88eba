import { createContext, use, useState } from 'react';
import { matcher } from '@/lib/search';

/** The field that is to be shown. A new object each time that one is asked for. */
export const TargetContext = createContext({ path: '' });

interface Paging {
  /** Every field is drawn again with each keystroke, so only a few are. */
  perPage: number;
  nameOf: (row: string) => string;
  shows: (row: string, field: string) => boolean;
  /** The field to open on, if the target is not here. */
  refused: string | undefined;
}

export interface PagedRows {
  rows: string[];
  pages: number;
  /** From 1. */
  page: number;
  setPage: (page: number) => void;
  search: string;
  setSearch: (search: string) => void;
  /** Ends the search, and turns to the row with this index. */
  reveal: (index: number) => void;
}

/** All that have been among `rows`, in the order first seen, and the way to add one. */
export function useEverListed(rows: string[]): [string[], (row: string) => void] {
  const [listed, setListed] = useState(() => new Set(rows));
  const all = new Set([...listed, ...rows]);
  if (all.size > listed.size) setListed(all);
  return [[...all], (row) => setListed(new Set(all).add(row))];
}

/** One page of those that match a search. It turns to each target that is among them. */
export function usePagedRows(all: string[], paging: Paging): PagedRows {
  const { perPage, nameOf, shows, refused } = paging;
  const target = use(TargetContext);
  const pageAt = (index: number): number => Math.floor(index / perPage) + 1;
  /** 0 if no row shows it. */
  const pageOf = (field?: string): number =>
    field ? pageAt(all.findIndex((row) => shows(row, field))) : 0;
  const [view, setView] = useState(() => ({
    target,
    search: '',
    page: pageOf(target.path) || pageOf(refused),
  }));
  if (view.target !== target) {
    const page = pageOf(target.path);
    setView(page ? { target, search: '', page } : { ...view, target });
  }

  const matches = matcher(view.search);
  const found = all.filter((row) => matches(nameOf(row)));
  const pages = Math.ceil(found.length / perPage);
  const page = Math.max(Math.min(view.page, pages), 1);
  return {
    rows: found.slice((page - 1) * perPage, page * perPage),
    pages,
    page,
    setPage: (page) => setView({ ...view, page }),
    search: view.search,
    setSearch: (search) => setView({ target, search, page: 1 }),
    reveal: (index) => setView({ target, search: '', page: pageAt(index) }),
  };
}
