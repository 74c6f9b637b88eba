import { Button, Group, Switch, TextInput } from '@mantine/core';
import { IconPlus, IconUsers } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useSession } from '@/api/session';
import type { User, UserChange } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { Listing } from '@/ui/Listing';
import { NewPassword } from '@/ui/NewPassword';
import { PersonAvatar } from '@/ui/Person';
import { notifyDone, notifyError } from '@/ui/states';
import { common, roleText } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { RoleCell } from './RoleCell';
import { RoleSelect } from './RoleSelect';
import { t } from './text';
import { changeUser, createUser, users } from './userActions';

async function resetPassword(user: User, password: string): Promise<void> {
  await changeUser(user, { password });
  notifyDone(t.passwordReset(user.name));
}

export function Users(): ReactNode {
  const [dialog, setDialog] = useState<'new' | User>();
  const close = (): void => setDialog(undefined);
  const me = useSession().data?.id;
  const [ownChange, setOwnChange] = useState<{ user: User; body: UserChange }>();
  // Only another admin could take back a change to one's own account.
  const change = async (user: User, body: UserChange): Promise<void> => {
    if (user.id === me) setOwnChange({ user, body });
    else await changeUser(user, body).catch(notifyError);
  };
  return (
    <>
      <Listing
        title={t.users}
        hint={t.usersHint}
        action={
          <Button leftSection={<IconPlus size={17} />} onClick={() => setDialog('new')}>
            {t.newUser}
          </Button>
        }
        query={users}
        empty={{ icon: IconUsers, title: t.users }}
        keyOf={({ id }) => id}
        columns={[
          [
            common.name,
            ({ name }) => (
              <Group gap="xs" wrap="nowrap" fw={550}>
                <PersonAvatar name={name} aria-hidden />
                {name}
              </Group>
            ),
          ],
          [t.role, (user) => <RoleCell user={user} onSave={(role) => change(user, { role })} />],
          [
            t.active,
            (user) => (
              <Switch
                aria-label={t.isActive(user.name)}
                checked={!user.disabled}
                onChange={() => void change(user, { disabled: !user.disabled })}
              />
            ),
          ],
          [t.created, ({ created_at }) => <TimeAgo time={created_at} />],
          [
            t.actions,
            (user) => (
              <Button size="xs" variant="default" onClick={() => setDialog(user)}>
                {t.resetPassword}
              </Button>
            ),
          ],
        ]}
      />
      {dialog === 'new' && (
        <FormDialog
          title={t.newUser}
          submitLabel={common.create}
          action={createUser}
          onClose={close}
        >
          <TextInput required data-autofocus name="name" label={common.name} autoComplete="off" />
          <RoleSelect name="role" label={t.role} defaultValue="editor" />
          <NewPassword label={common.password} />
        </FormDialog>
      )}
      {typeof dialog === 'object' && (
        <FormDialog
          title={`${t.resetPassword} · ${dialog.name}`}
          submitLabel={common.save}
          action={(field) => resetPassword(dialog, field('password'))}
          onClose={close}
        >
          {t.resetHint(dialog.name)}
          <NewPassword first label={common.newPassword} />
        </FormDialog>
      )}
      {ownChange && (
        <FormDialog
          danger
          title={t.ownAccount}
          submitLabel={common.save}
          action={() => changeUser(ownChange.user, ownChange.body)}
          onClose={() => setOwnChange(undefined)}
        >
          {ownChange.body.role ? t.ownRoleHint(roleText[ownChange.body.role]) : t.ownDisableHint}
        </FormDialog>
      )}
    </>
  );
}
