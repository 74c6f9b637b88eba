import { Button, Group } from '@mantine/core';
import { useRef, useState, type ReactNode } from 'react';
import type { Role, User } from '@/api/types';
import { common, roleText } from '@/ui/text';
import { RoleSelect } from './RoleSelect';
import { t } from './text';

interface RoleCellProps {
  user: User;
  onSave: (role: Role) => Promise<unknown>;
}

/** Arrow keys choose every role that they pass, so a choice waits for its button. */
export function RoleCell({ user, onSave }: RoleCellProps): ReactNode {
  const [chosen, setChosen] = useState<Role>();
  const cell = useRef<HTMLDivElement>(null);
  if (user.identity) return <span title={t.rightsFromGroups}>{roleText[user.role]}</span>;
  if (chosen === user.role) setChosen(undefined);
  const save = (role: Role): void => {
    cell.current?.querySelector('select')?.focus();
    void onSave(role).finally(() => setChosen(undefined));
  };
  return (
    <Group ref={cell} gap={6}>
      <RoleSelect
        size="xs"
        w={120}
        aria-label={t.roleOf(user.name)}
        value={chosen ?? user.role}
        onChange={(event) => setChosen(event.target.value as Role)}
      />
      {chosen && (
        <Button size="xs" onClick={() => save(chosen)}>
          {common.save}
        </Button>
      )}
    </Group>
  );
}
