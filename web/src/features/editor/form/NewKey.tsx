import { Button, Group, TextInput } from '@mantine/core';
import { useId, useState, type ReactNode } from 'react';
import { t } from '../text';

interface NewKeyProps {
  label: string;
  suggestions?: { value: string; label: string }[];
  /** Answers with what is wrong with the key, if anything is. */
  onAdd: (key: string) => string | void;
}

/** Asks for the name of a new row. */
export function NewKey({ label, suggestions, onAdd }: NewKeyProps): ReactNode {
  const listId = useId();
  const [key, setKey] = useState('');
  const [fault, setFault] = useState<string>();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const refusal = onAdd(key.trim());
        if (refusal) setFault(refusal);
        else setKey('');
      }}
    >
      <Group gap="xs" py="xs" align="start" wrap="nowrap">
        <TextInput
          size="xs"
          w={240}
          autoComplete="off"
          aria-label={label}
          placeholder={label}
          list={suggestions && listId}
          value={key}
          error={fault}
          errorProps={{ role: 'alert' }}
          onChange={(event) => {
            setKey(event.target.value);
            setFault(undefined);
          }}
        />
        <Button type="submit" size="xs" variant="default" flex="none" disabled={key.trim() === ''}>
          {t.add}
        </Button>
      </Group>
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((option) => (
            <option key={option.value} {...option} />
          ))}
        </datalist>
      )}
    </form>
  );
}
