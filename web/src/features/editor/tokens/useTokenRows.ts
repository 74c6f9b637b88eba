import { withoutDark } from '@/lib/links';
import { contains, getAt, overlaps } from '@/lib/pointer';
import { useEditor } from '../editorContext';
import { useEverListed, usePagedRows, type PagedRows } from '../form/usePagedRows';
import { tokenName, tokenPaths, TOKENS } from './tokenRows';

const ROWS_PER_PAGE = 12;

interface TokenRows extends PagedRows {
  /** The light tokens, and those that are being edited if they are the dark ones. */
  sections: unknown[];
  total: number;
}

/** One page of the tokens at `path`, as paths within it. */
export function useTokenRows(path: string): TokenRows {
  const { values, draft, parentConfig } = useEditor();
  const sections = [getAt(values, TOKENS), getAt(values, path)];
  // What a variant has removed keeps its row, from which it can be reset.
  const all = tokenPaths(...sections, getAt(parentConfig, path));
  // A row stays in its place while its value is emptied and typed again, or its removal is refused.
  const [listed] = useEverListed(all);
  const present = new Set(all);
  const stays = (row: string): boolean =>
    present.has(row) ||
    draft.pin?.path === path + row ||
    draft.edits.some((edit) =>
      edit.error ? contains(edit.path, path + row) : edit.path === path + row,
    );
  const paged = usePagedRows(listed.filter(stays), {
    perPage: ROWS_PER_PAGE,
    nameOf: tokenName,
    shows: (row, field) => field !== TOKENS && contains(withoutDark(field), TOKENS + row),
    refused: draft.edits.find((edit) => edit.error && overlaps(edit.path, path))?.path,
  });
  return { ...paged, sections, total: all.length };
}
