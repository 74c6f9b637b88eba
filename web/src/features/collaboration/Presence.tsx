import { Avatar, Tooltip } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { PersonAvatar } from '@/ui/Person';
import { fieldName, useWorkspace } from '@/ui/workspace';
import { t } from './text';

const MAX_AVATARS = 4;

/** Who else has the template open, or a sign that this is not known just now. */
export function Presence({ interrupted }: { interrupted: boolean }): ReactNode {
  const { colleagues, schema, trashed } = useWorkspace();
  const rest = colleagues.slice(MAX_AVATARS);
  // Its stream has ended for that reason, which a banner gives.
  if (trashed) return null;
  if (interrupted) {
    return (
      <IconPlugConnectedX
        size={19}
        color="var(--mantine-color-orange-text)"
        title={t.reconnecting}
      />
    );
  }
  return (
    <Avatar.Group role="group" aria-label={t.alsoHere} spacing={6}>
      {colleagues.slice(0, MAX_AVATARS).map(({ id, name, path }) => (
        <Tooltip key={id} label={path ? `${name} · ${fieldName(schema, path)}` : name}>
          <PersonAvatar name={name} size={32} />
        </Tooltip>
      ))}
      {rest.length > 0 && (
        <Tooltip multiline maw={320} label={rest.map(({ name }) => name).join(', ')}>
          <Avatar size={32}>+{rest.length}</Avatar>
        </Tooltip>
      )}
    </Avatar.Group>
  );
}
