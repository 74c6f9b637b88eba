import { createContext, use, useState, type ReactNode } from 'react';
import { asObject } from '@/lib/json';
import { child, contains, getAt } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { matcher } from '@/lib/search';
import { SearchInput } from '@/ui/SearchInput';
import { useWorkspace } from '@/ui/workspace';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { NewKey } from './NewKey';
import { Pager } from './Pager';

/** Every field is drawn again with each keystroke, so a long map shows only some. */
const ROWS_PER_PAGE = 20;

/** The field that is to be shown. A new object each time that one is asked for. */
export const TargetContext = createContext({ path: '' });

interface MapRowsProps {
  path: string;
  schema: Schema;
  inheritsFrom: string | undefined;
  row: (key: string) => ReactNode;
}

/** A map's keys, in the order in which they were first seen, and the way to add one. */
function useKeys({ path, schema, inheritsFrom }: MapRowsProps): [string[], (key: string) => void] {
  const { values, parentConfig } = useEditor();
  const keysAt = (at?: string, config: unknown = values): string[] =>
    at === undefined ? [] : Object.keys(asObject(getAt(config, at)));
  // A row stays while its value is emptied and typed again.
  const [listed, setListed] = useState(() => new Set(schema.suggestedKeys));
  // What a variant has removed keeps its row, from which it can be reset.
  const ofParent = keysAt(path, parentConfig ?? {});
  const keys = new Set([...listed, ...keysAt(inheritsFrom), ...keysAt(path), ...ofParent]);
  if (keys.size > listed.size) setListed(keys);
  return [[...keys], (key) => setListed(new Set(keys).add(key))];
}

/** A row for each key. A long map has pages, and opens on the wanted field or else a refused one. */
export function MapRows(props: MapRowsProps): ReactNode {
  const { path, inheritsFrom = path, row } = props;
  const { canEdit } = useWorkspace();
  const { edits } = useEditor().draft;
  const target = use(TargetContext);
  const [keys, addKey] = useKeys(props);

  const pageAt = (index: number): number => Math.floor(index / ROWS_PER_PAGE) + 1;
  /** 0 if no row has it. */
  const pageOf = (field = ''): number =>
    pageAt(
      keys.findIndex((key) => [path, inheritsFrom].some((at) => contains(child(at, key), field))),
    );
  const [view, setView] = useState(() => {
    const refused = edits.find((edit) => edit.error && contains(path, edit.path));
    return { target, search: '', page: pageOf(target.path) || pageOf(refused?.path) };
  });
  if (view.target !== target) {
    const page = pageOf(target.path);
    setView(page ? { target, search: '', page } : { ...view, target });
  }

  const found = keys.filter(matcher(view.search));
  const pages = Math.ceil(found.length / ROWS_PER_PAGE);
  const page = Math.max(Math.min(view.page, pages), 1);
  const isLong = keys.length > ROWS_PER_PAGE;
  const add = (key: string): void => {
    addKey(key);
    setView({ target, search: '', page: pageAt([...keys, key].indexOf(key)) });
  };
  return (
    <>
      {isLong && (
        <SearchInput
          mb="xs"
          label={t.searchKeys(keys.length)}
          value={view.search}
          onSearch={(search) => setView({ target, search, page: 1 })}
        />
      )}
      {found.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE).map(row)}
      {isLong && (
        <Pager
          page={page}
          pages={pages}
          empty={t.noColorMatches}
          onChange={(page) => setView({ ...view, page })}
        />
      )}
      {canEdit && <NewKey label={t.newKey} onAdd={add} />}
    </>
  );
}
