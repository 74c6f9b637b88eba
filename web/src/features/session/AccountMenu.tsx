import { Menu, TextInput, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconKey, IconLogout } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api } from '@/api/client';
import { problemOf } from '@/api/problem';
import { signOut, useSession } from '@/api/session';
import { FormDialog } from '@/ui/FormDialog';
import { NewPassword } from '@/ui/NewPassword';
import { initialsOf, PersonAvatar } from '@/ui/Person';
import { notifyDone, notifyError } from '@/ui/states';
import { common, roleText } from '@/ui/text';
import { t } from './text';

async function changePassword(field: (name: string) => string): Promise<void> {
  const body = { current_password: field('current'), password: field('password') };
  await api.PUT('/session/password', { body });
  notifyDone(t.passwordChanged);
}

export function AccountMenu(): ReactNode {
  const caller = useSession().data;
  const [changing, { open, close }] = useDisclosure();
  if (!caller) return null;
  return (
    <>
      <Menu width={220}>
        <Menu.Target>
          <UnstyledButton aria-label={`${initialsOf(caller.name)} · ${t.account}`} bdrs="xl">
            <PersonAvatar name={caller.name} />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>
            {caller.name} · {roleText[caller.role]}
          </Menu.Label>
          {caller.has_password && (
            <Menu.Item leftSection={<IconKey size={16} />} onClick={open}>
              {t.changePassword}
            </Menu.Item>
          )}
          <Menu.Item
            leftSection={<IconLogout size={16} />}
            onClick={() => void signOut().catch(notifyError)}
          >
            {t.signOut}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {changing && (
        <FormDialog
          title={t.changePassword}
          submitLabel={common.save}
          action={changePassword}
          describe={(error) => problemOf(error)?.code === 'invalid_request' && t.wrongCurrent}
          onClose={close}
        >
          <TextInput
            type="password"
            data-autofocus
            required
            name="current"
            label={t.currentPassword}
            autoComplete="current-password"
          />
          <NewPassword label={common.newPassword} />
        </FormDialog>
      )}
    </>
  );
}
