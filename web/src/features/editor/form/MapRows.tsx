import type { ReactNode } from 'react';
import { asObject } from '@/lib/json';
import { child, contains, getAt } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { SearchInput } from '@/ui/SearchInput';
import { useWorkspace } from '@/ui/workspace';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { NewKey } from './NewKey';
import { Pager } from './Pager';
import { useEverListed, usePagedRows } from './usePagedRows';

const ROWS_PER_PAGE = 20;

interface MapRowsProps {
  path: string;
  schema: Schema;
  inheritsFrom: string | undefined;
  row: (key: string) => ReactNode;
}

/** A row for each key. A long map has pages and a search. */
export function MapRows({ path, schema, inheritsFrom = path, row }: MapRowsProps): ReactNode {
  const { canEdit } = useWorkspace();
  const { values, parentConfig, draft } = useEditor();
  const keysAt = (at: string, config: unknown = values): string[] =>
    Object.keys(asObject(getAt(config, at)));
  // A row stays while its value is emptied and typed again.
  const [keys, addKey] = useEverListed([
    ...schema.suggestedKeys,
    ...keysAt(inheritsFrom),
    ...keysAt(path),
    // What a variant has removed keeps its row, from which it can be reset.
    ...keysAt(path, parentConfig ?? {}),
  ]);
  const { rows, pages, page, setPage, search, setSearch, reveal } = usePagedRows(keys, {
    perPage: ROWS_PER_PAGE,
    nameOf: (key) => key,
    shows: (key, field) => [path, inheritsFrom].some((at) => contains(child(at, key), field)),
    refused: draft.edits.find((edit) => edit.error && contains(path, edit.path))?.path,
  });
  const isLong = keys.length > ROWS_PER_PAGE;
  const add = (key: string): void => {
    addKey(key);
    reveal([...keys, key].indexOf(key));
  };
  return (
    <>
      {isLong && (
        <SearchInput
          mb="xs"
          label={t.searchKeys(keys.length)}
          value={search}
          onSearch={setSearch}
        />
      )}
      {rows.map(row)}
      {isLong && <Pager page={page} pages={pages} empty={t.noMatches} onChange={setPage} />}
      {canEdit && <NewKey label={t.newKey} onAdd={add} />}
    </>
  );
}
