import { Alert, Group, Text, TextInput } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { CopyText } from '@/ui/CopyText';

interface SecretProps {
  title: string;
  label: string;
  secret: string;
  /** What it is for. */
  hint?: string;
}

/** One that the server gives only once. */
export function Secret({ title, label, secret, hint }: SecretProps): ReactNode {
  return (
    <Alert color="green" title={title} icon={<IconKey />}>
      {hint && (
        <Text size="sm" mb="xs" style={{ overflowWrap: 'anywhere' }}>
          {hint}
        </Text>
      )}
      <Group gap="xs">
        <TextInput
          readOnly
          flex={1}
          aria-label={label}
          value={secret}
          onFocus={(event) => event.target.select()}
        />
        <CopyText color="green" text={secret} />
      </Group>
    </Alert>
  );
}
