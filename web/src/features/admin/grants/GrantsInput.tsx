import { Button, Fieldset, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { useRef, type ReactNode } from 'react';
import { DEFAULT_COLLECTION, useCollections } from '@/api/collections';
import { RANKS, rightsOf, type Rank } from '@/api/rights';
import type { Role } from '@/api/types';
import { IconButton } from '@/ui/IconButton';
import { ErrorAlert } from '@/ui/states';
import { roleText } from '@/ui/text';
import type { GrantRow } from './changes';
import { t } from './text';

interface GrantsInputProps {
  /** The role that its holder has in every collection. */
  role: Role;
  rows: GrantRow[];
  onChange: (rows: GrantRow[]) => void;
}

export function GrantsInput({ role, rows, onChange }: GrantsInputProps): ReactNode {
  const { data: collections, error } = useCollections();
  const group = useRef<HTMLFieldSetElement>(null);
  const names = collections?.map(({ name }) => name);
  const free = (names ?? []).filter((name) => !rows.some(([taken]) => taken === name));
  // `default` has whatever nobody has sorted, so it is the last that a guest should get unasked.
  const next = free.find((name) => name !== DEFAULT_COLLECTION) ?? free[0];
  /** The button that had the focus may go, or be disabled. */
  const resize = (resized: GrantRow[]): void => {
    group.current?.focus();
    onChange(resized);
  };
  const row = ([name, rank]: GrantRow, index: number): ReactNode => (
    <Group key={index} gap="xs" wrap="nowrap" align="start">
      <NativeSelect
        flex={1}
        miw={0}
        name="granted"
        aria-label={t.collectionOf(index + 1)}
        data={[name, ...free].sort()}
        value={name}
        error={names && !names.includes(name) && t.deleted}
        onChange={(event) => onChange(rows.with(index, [event.target.value, rank]))}
      />
      <NativeSelect
        w={120}
        name="rank"
        aria-label={t.rankIn(name)}
        data={RANKS.map((value) => ({ value, label: roleText[value] }))}
        value={rank}
        onChange={(event) => onChange(rows.with(index, [name, event.target.value as Rank]))}
      />
      <IconButton
        mt={4}
        icon={IconX}
        label={t.remove(name)}
        onClick={() => resize(rows.toSpliced(index, 1))}
      />
    </Group>
  );
  const { hasEverywhere } = rightsOf({ role, grants: {} });
  const idle = rows.filter(([, rank]) => hasEverywhere(rank)).map(([name]) => name);
  return (
    <Fieldset
      ref={group}
      tabIndex={-1}
      variant="unstyled"
      legend={t.grants}
      styles={{ root: { outline: 0 }, legend: { fontWeight: 600, marginBottom: 0 } }}
    >
      <Stack gap="xs">
        <Text size="xs" c="dimmed">
          {t.hint}
        </Text>
        {rows.map(row)}
        <ErrorAlert error={error} />
        <Button
          size="xs"
          variant="default"
          mr="auto"
          leftSection={<IconPlus size={15} />}
          disabled={!next}
          onClick={() => next && resize([...rows, [next, 'editor']])}
        >
          {t.add}
        </Button>
        <Text role="status" size="xs" fw={550}>
          {role === 'none' && rows.length === 0 && t.noRights}
          {idle.length > 0 && t.addNothing(idle.join(', '), roleText[role])}
        </Text>
      </Stack>
    </Fieldset>
  );
}
