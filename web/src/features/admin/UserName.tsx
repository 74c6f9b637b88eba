import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { User } from '@/api/types';
import { PersonAvatar } from '@/ui/Person';
import { t } from './text';

/** With where they come from, if that is single sign-on. */
export function UserName({ user: { name, identity } }: { user: User }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap" miw={{ md: 190 }}>
      <PersonAvatar name={name} aria-hidden />
      <div>
        <Text inherit fw={550}>
          {name}
        </Text>
        {identity && (
          <Text size="xs" c="dimmed" title={t.subjectAtProvider(identity.subject)}>
            {t.signsInAt(identity.issuer.replace(/^https?:\/\//, ''))}
          </Text>
        )}
      </div>
    </Group>
  );
}
