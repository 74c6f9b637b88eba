import { useState } from 'react';
import { withoutDark } from '@/lib/links';
import { contains, getAt, overlaps } from '@/lib/pointer';
import { matcher } from '@/lib/search';
import { useEditor } from '../editorContext';
import { tokenName, tokenPaths, TOKENS } from './tokenRows';

/** Every field is drawn again with each keystroke, so only a few are. */
const ROWS_PER_PAGE = 12;

interface TokenRows {
  /** The light tokens, and those that are being edited if they are the dark ones. */
  sections: unknown[];
  total: number;
  /** Paths within the section. */
  rows: string[];
  pages: number;
  page: number;
  setPage: (page: number) => void;
  search: string;
  setSearch: (search: string) => void;
}

/** One page of the tokens at `path`. It opens on the one that `wanted` names, if that is one. */
export function useTokenRows(path: string, wanted: string): TokenRows {
  const { values, draft, parentConfig } = useEditor();
  const sections = [getAt(values, TOKENS), getAt(values, path)];
  // What a variant has removed keeps its row, from which it can be reset.
  const all = tokenPaths(...sections, getAt(parentConfig, path));
  // A row stays in its place while its value is emptied and typed again, or its removal is refused.
  const [listed, setListed] = useState(all);
  const known = new Set(listed);
  if (!all.every((row) => known.has(row))) setListed([...new Set([...listed, ...all])]);
  const present = new Set(all);
  const stays = (row: string): boolean =>
    present.has(row) ||
    draft.pin?.path === path + row ||
    draft.edits.some((edit) =>
      edit.error ? contains(edit.path, path + row) : edit.path === path + row,
    );

  const [search, setSearch] = useState('');
  const matches = matcher(search);
  const found = listed.filter((row) => stays(row) && matches(tokenName(row)));
  const pageOf = (isIt: (row: string) => boolean): number =>
    Math.floor(Math.max(found.findIndex(isIt), 0) / ROWS_PER_PAGE) + 1;
  const [chosen, setPage] = useState(() => {
    const refused = draft.edits.find((edit) => edit.error && overlaps(edit.path, path));
    const sought = withoutDark(wanted === TOKENS ? (refused?.path ?? wanted) : wanted);
    return pageOf((row) => contains(sought, TOKENS + row));
  });
  const pages = Math.ceil(found.length / ROWS_PER_PAGE);
  const page = Math.max(Math.min(chosen, pages), 1);
  return {
    sections,
    total: all.length,
    rows: found.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE),
    pages,
    page,
    setPage,
    search,
    setSearch: (typed) => {
      setSearch(typed);
      setPage(1);
    },
  };
}
