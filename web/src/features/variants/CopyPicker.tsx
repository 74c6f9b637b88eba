import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, body } from '@/api/client';
import { useRights } from '@/api/rights';
import type { TemplateSummary } from '@/api/types';
import { TYPING_PAUSE_MS } from '@/ui/useUrlFilter';
import { useWorkspace } from '@/ui/workspace';
import { t } from './text';

/** The server searches, and the template's own variants may be most of what it finds. */
const [MAX_FOUND, MAX_CHOICES] = [1000, 50];

interface CopyPickerProps {
  value: TemplateSummary | undefined;
  onChange: (copy: TemplateSummary | undefined) => void;
}

/** Finds a template that could become a variant of the open one. */
export function CopyPicker({ value, onChange }: CopyPickerProps): ReactNode {
  const { id, schema, parent } = useWorkspace().template;
  const [search, setSearch] = useState('');
  const [q] = useDebouncedValue(search.trim(), TYPING_PAUSE_MS);
  const { data } = useQuery({
    queryKey: ['copies', q],
    queryFn: () => body(api.GET('/templates', { params: { query: { q, limit: MAX_FOUND } } })),
    placeholderData: keepPreviousData,
  });
  const { hasIn } = useRights();
  const isCandidate = (each: TemplateSummary): boolean =>
    each.schema === schema &&
    hasIn(each.collection, 'editor') &&
    each.parent?.id !== id &&
    ![id, parent?.id, value?.id].includes(each.id);
  const choices = [...(value ? [value] : []), ...(data?.items.filter(isCandidate) ?? [])];
  return (
    <Select
      searchable
      data-autofocus
      name="copy"
      label={t.template}
      placeholder={t.findTemplate}
      nothingFoundMessage={data && t.noCandidate}
      limit={MAX_CHOICES}
      data={choices.map((each) => ({ value: each.id, label: each.name }))}
      value={value?.id ?? null}
      onChange={(chosen) => onChange(choices.find((each) => each.id === chosen))}
      onSearchChange={setSearch}
    />
  );
}
