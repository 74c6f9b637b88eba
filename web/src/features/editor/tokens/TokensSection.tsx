import type { ReactNode } from 'react';
import { SearchInput } from '@/ui/SearchInput';
import { useWorkspace } from '@/ui/workspace';
import { setValues } from '../draft/draft';
import { useEditor } from '../editorContext';
import { Field } from '../form/Field';
import { NewKey } from '../form/NewKey';
import { Pager } from '../form/Pager';
import type { SectionProps } from '../form/sections';
import { t } from '../text';
import { readTokenName, tokenName, TOKENS } from './tokenRows';
import { useTokenRows } from './useTokenRows';

const FIRST_COLOR = '#808080';

/** Tokens by their dotted names, a page at a time. */
export function TokensSection({ path, schema, inheritsFrom }: SectionProps): ReactNode {
  const { canEdit } = useWorkspace();
  const { saver } = useEditor();
  const { sections, total, rows, pages, page, setPage, search, setSearch } = useTokenRows(path);
  const add = (typed: string): string | undefined => {
    const { path: row, fault } = readTokenName(typed, schema, sections);
    if (fault) return t[fault];
    saver.edit((draft) => setValues(draft, [{ path: path + row, value: FIRST_COLOR }]));
    // It comes last, which may be on another page.
    if (pages > 1 || search !== '') setSearch(tokenName(row));
    return undefined;
  };
  return (
    <>
      {total > 0 && (
        <SearchInput mb="xs" label={t.searchTokens(total)} value={search} onSearch={setSearch} />
      )}
      {rows.map((row) => (
        <Field
          key={row}
          path={path + row}
          schema={schema.atPath(row)}
          title={tokenName(row)}
          inheritsFrom={inheritsFrom && TOKENS + row}
        />
      ))}
      <Pager
        page={page}
        pages={pages}
        empty={total === 0 ? t.noTokens : t.noMatches}
        onChange={setPage}
      />
      {canEdit && <NewKey label={t.newToken} onAdd={add} />}
    </>
  );
}
