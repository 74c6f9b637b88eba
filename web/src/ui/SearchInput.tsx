import { TextInput, type TextInputProps } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface SearchInputProps extends TextInputProps {
  label: string;
  onSearch: (text: string) => void;
}

export function SearchInput({ label, onSearch, ...rest }: SearchInputProps): ReactNode {
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      onChange={(event) => onSearch(event.target.value)}
      {...rest}
    />
  );
}
