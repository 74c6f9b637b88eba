import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Grants, Role } from '@/api/types';
import { common, roleText } from '@/ui/text';
import { t } from './text';

const MAX_SHOWN = 8;

/** Names, each with the role that goes with it. */
export function RoleBadges({ roles }: { roles: [name: string, role: Role][] }): ReactNode {
  const labels = roles.map(([name, role]) => `${name} · ${roleText[role]}`);
  return (
    <>
      {labels.slice(0, MAX_SHOWN).map((label, index) => (
        <Badge key={index} color="gray" maw="min(100%, 260px)" title={label}>
          {label}
        </Badge>
      ))}
      {labels.length > MAX_SHOWN && (
        <Text span size="xs" c="dimmed" title={labels.slice(MAX_SHOWN).join('\n')}>
          {common.andMore(labels.length - MAX_SHOWN)}
        </Text>
      )}
    </>
  );
}

interface GrantBadgesProps {
  holder: { role: Role; grants: Grants };
  children?: ReactNode;
}

export function GrantBadges({ holder: { role, grants }, children }: GrantBadgesProps): ReactNode {
  const roles = Object.entries(grants);
  return (
    <Group gap={4}>
      <RoleBadges roles={roles} />
      {role === 'none' && roles.length === 0 && <Badge color="orange">{t.seesNothing}</Badge>}
      {children}
    </Group>
  );
}
