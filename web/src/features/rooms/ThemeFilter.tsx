import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, body } from '@/api/client';
import { isChatRoom, loadTemplate } from '@/api/templates';
import { TYPING_PAUSE_MS } from '@/ui/useUrlFilter';
import { t } from './text';

const MAX_CHOICES = 50;

interface ThemeFilterProps {
  /** A template's id, or empty. */
  value: string;
  disabled: boolean;
  onChange: (value: string) => void;
}

/** The server searches, since there may be more themes than a menu holds. */
export function ThemeFilter({ value, disabled, onChange }: ThemeFilterProps): ReactNode {
  const [search, setSearch] = useState('');
  const name = useQuery({
    queryKey: ['template name', value],
    queryFn: async () => (await loadTemplate(value)).name,
    enabled: value !== '',
  }).data;
  const [q] = useDebouncedValue(search === name ? '' : search.trim(), TYPING_PAUSE_MS);
  const { data } = useQuery({
    queryKey: ['themes', q],
    queryFn: () => body(api.GET('/templates', { params: { query: { q, limit: MAX_CHOICES } } })),
    placeholderData: keepPreviousData,
  });
  const themes = new Map(data?.items.filter(isChatRoom).map(({ id, name }) => [id, name]));
  if (value && !themes.has(value)) themes.set(value, name ?? value);
  return (
    <Select
      searchable
      clearable
      flex="1 1 200px"
      label={t.theme}
      placeholder={t.anyTheme}
      nothingFoundMessage={t.noThemeMatches}
      clearButtonProps={{ 'aria-label': t.clearTheme, 'aria-hidden': false, tabIndex: 0 }}
      data={[...themes].map(([value, label]) => ({ value, label }))}
      filter={({ options }) => options}
      disabled={disabled}
      value={value || null}
      onChange={(chosen) => onChange(chosen ?? '')}
      onSearchChange={setSearch}
    />
  );
}
