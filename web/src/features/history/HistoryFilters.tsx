import { Autocomplete, Select, Stack } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import type { UrlFilter } from '@/ui/useUrlFilter';
import { fieldName, useWorkspace } from '@/ui/workspace';
import { fieldPaths } from './fieldPaths';
import { t } from './text';

const MAX_SUGGESTIONS = 100;

interface HistoryFiltersProps {
  field: UrlFilter;
  author: UrlFilter;
  /** Names to suggest. Only admins may list everybody. */
  authors: string[];
}

export function HistoryFilters(props: HistoryFiltersProps): ReactNode {
  const { template, schema } = useWorkspace();
  const [[field, setField], [author, setAuthor]] = [props.field, props.author];
  const fields = useMemo(() => {
    const paths = new Set([field, ...fieldPaths(schema, template.config)].filter(Boolean));
    return [...paths].map((value) => ({ value, label: fieldName(schema, value) }));
  }, [schema, template.config, field]);
  const shared = { size: 'xs', clearable: true, limit: MAX_SUGGESTIONS };
  return (
    <Stack gap={6} mb={6}>
      <Select
        {...shared}
        searchable
        aria-label={t.field}
        placeholder={t.anyField}
        data={fields}
        value={field || null}
        onChange={(path) => setField(path ?? '')}
      />
      <Autocomplete
        {...shared}
        aria-label={t.person}
        placeholder={t.anybody}
        data={[...new Set(props.authors)]}
        value={author}
        onChange={setAuthor}
      />
    </Stack>
  );
}
