import { Button, Switch, Text, TextInput } from '@mantine/core';
import { IconPencil, IconPlus, IconUsers } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useSession, useTakesPasswords } from '@/api/session';
import type { User, UserChange } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { IconButton } from '@/ui/IconButton';
import { Listing } from '@/ui/Listing';
import { NewPassword } from '@/ui/NewPassword';
import { notifyDone, notifyError } from '@/ui/states';
import { common, roleText } from '@/ui/text';
import { TimeAgo } from '@/ui/TimeAgo';
import { GrantBadges } from './grants/GrantBadges';
import { GrantsDialog } from './grants/GrantsDialog';
import { t as grantText } from './grants/text';
import { useNewRights } from './grants/useNewRights';
import { RoleCell } from './RoleCell';
import { t } from './text';
import { changeUser, createUser, users } from './userActions';
import { UserName } from './UserName';

async function resetPassword(user: User, password: string): Promise<void> {
  await changeUser(user, { password });
  notifyDone(t.passwordReset(user.name));
}

function NewUserDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [rights, rightsInputs] = useNewRights();
  return (
    <FormDialog
      title={t.newUser}
      submitLabel={common.create}
      action={(field, headers) => createUser(field, rights, headers)}
      onClose={onClose}
    >
      <TextInput required data-autofocus name="name" label={common.name} autoComplete="off" />
      {rightsInputs}
      <NewPassword label={common.password} />
    </FormDialog>
  );
}

export function Users(): ReactNode {
  const [dialog, setDialog] = useState<'new' | User>();
  const close = (): void => setDialog(undefined);
  const [granting, setGranting] = useState<User>();
  const me = useSession().data?.id;
  const takesPasswords = useTakesPasswords() !== false;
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
          takesPasswords && (
            <Button leftSection={<IconPlus size={17} />} onClick={() => setDialog('new')}>
              {t.newUser}
            </Button>
          )
        }
        notice={!takesPasswords && <Text size="sm">{t.passwordsOff}</Text>}
        query={users}
        empty={{ icon: IconUsers, title: t.users }}
        keyOf={({ id }) => id}
        columns={[
          [common.name, (user) => <UserName user={user} />],
          [t.role, (user) => <RoleCell user={user} onSave={(role) => change(user, { role })} />],
          [
            grantText.grants,
            (user) => (
              <GrantBadges holder={user}>
                {!user.identity && (
                  <IconButton
                    size="sm"
                    icon={IconPencil}
                    label={grantText.grantsOf(user.name)}
                    onClick={() => setGranting(user)}
                  />
                )}
              </GrantBadges>
            ),
          ],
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
            (user) =>
              user.identity ? (
                <Text size="xs" c="dimmed" maw={180}>
                  {t.rightsFromGroups}
                </Text>
              ) : (
                takesPasswords && (
                  <Button size="xs" variant="default" onClick={() => setDialog(user)}>
                    {t.resetPassword}
                  </Button>
                )
              ),
          ],
        ]}
      />
      {dialog === 'new' && <NewUserDialog onClose={close} />}
      {granting && <GrantsDialog user={granting} onClose={() => setGranting(undefined)} />}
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
