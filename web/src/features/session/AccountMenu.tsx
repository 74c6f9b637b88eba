import { Menu, TextInput, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconKey, IconLogout } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api } from '@/api/client';
import { MIN_PASSWORD_LENGTH, switchSession, useSession } from '@/api/session';
import { FormDialog } from '@/ui/FormDialog';
import { initialsOf, PersonAvatar } from '@/ui/Person';
import { notifyError } from '@/ui/states';
import { common, roleText } from '@/ui/text';
import { t } from './text';

function signOut(): void {
  api.DELETE('/session').then(() => switchSession(null), notifyError);
}

function changePassword(field: (name: string) => string): Promise<unknown> {
  const body = { current_password: field('current'), password: field('new') };
  return api.PUT('/session/password', { body });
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
          <Menu.Item leftSection={<IconKey size={16} />} onClick={open}>
            {t.changePassword}
          </Menu.Item>
          <Menu.Item leftSection={<IconLogout size={16} />} onClick={signOut}>
            {t.signOut}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {changing && (
        <FormDialog
          title={t.changePassword}
          submitLabel={common.save}
          action={changePassword}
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
          <TextInput
            type="password"
            required
            name="new"
            label={t.newPassword}
            description={common.passwordRule}
            minLength={MIN_PASSWORD_LENGTH}
            autoComplete="new-password"
          />
        </FormDialog>
      )}
    </>
  );
}
