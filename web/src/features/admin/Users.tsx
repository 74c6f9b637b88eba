import { Button, Group, Switch, TextInput } from '@mantine/core';
import { IconPlus, IconUsers } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { api, pagedQuery, queryClient, SESSION_KEY } from '@/api/client';
import { MIN_PASSWORD_LENGTH } from '@/api/session';
import type { Role, User, UserChange } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { PersonAvatar } from '@/ui/Person';
import { notifyError } from '@/ui/states';
import { common } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { Listing } from './Listing';
import { RoleSelect } from './RoleSelect';
import { t } from './text';

const users = pagedQuery(['users'], (cursor) =>
  api.GET('/users', { params: { query: { cursor } } }),
);

async function createUser(field: (name: string) => string): Promise<void> {
  const body = { name: field('name'), role: field('role') as Role, password: field('password') };
  await api.POST('/users', { body });
  await queryClient.invalidateQueries({ queryKey: users.queryKey });
}

async function changeUser({ id }: User, body: UserChange): Promise<void> {
  await api.PATCH('/users/{id}', { params: { path: { id } }, body });
  // It may have been the admin's own account.
  await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  await queryClient.invalidateQueries({ queryKey: users.queryKey });
}

export function Users(): ReactNode {
  const [dialog, setDialog] = useState<'new' | User>();
  const close = (): void => setDialog(undefined);
  const change = (user: User, body: UserChange): void =>
    void changeUser(user, body).catch(notifyError);
  const password = (
    <TextInput
      type="password"
      required
      data-autofocus
      name="password"
      label={common.password}
      description={common.passwordRule}
      minLength={MIN_PASSWORD_LENGTH}
      autoComplete="new-password"
    />
  );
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
          [
            t.role,
            (user) => (
              <RoleSelect
                size="xs"
                w={130}
                aria-label={t.roleOf(user.name)}
                value={user.role}
                onChange={(event) => change(user, { role: event.target.value as Role })}
              />
            ),
          ],
          [
            t.active,
            (user) => (
              <Switch
                aria-label={t.isActive(user.name)}
                checked={!user.disabled}
                onChange={() => change(user, { disabled: !user.disabled })}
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
          {password}
        </FormDialog>
      )}
      {typeof dialog === 'object' && (
        <FormDialog
          title={`${t.resetPassword} · ${dialog.name}`}
          submitLabel={common.save}
          action={(field) => changeUser(dialog, { password: field('password') })}
          onClose={close}
        >
          {password}
        </FormDialog>
      )}
    </>
  );
}
