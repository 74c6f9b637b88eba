import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCollections } from '@/api/collections';
import { common } from '@/ui/text';
import { t } from './text';

interface CollectionFilterProps {
  /** Empty for all of them. */
  value: string;
  onChange: (name: string) => void;
}

/** Absent while there is nothing to choose between. */
export function CollectionFilter({ value, onChange }: CollectionFilterProps): ReactNode {
  const names = useCollections().data?.map(({ name }) => name) ?? [];
  if (names.length < 2 && !value) return null;
  return (
    <NativeSelect
      w={{ base: '100%', sm: 170 }}
      aria-label={common.collection}
      // An address may name one that is gone, and there must be a way back from it.
      data={[{ value: '', label: t.allCollections }, ...new Set([...names, value || []].flat())]}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
