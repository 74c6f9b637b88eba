import { Container, Group } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import {
  IconActivity,
  IconBan,
  IconFolders,
  IconKey,
  IconListDetails,
  IconShieldLock,
  IconUsers,
  IconWebhook,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { useRights } from '@/api/rights';
import { Empty } from '@/ui/states';
import { NavTabs } from '@/ui/TopBar';
import { t as collectionText } from './collections/text';
import { t } from './text';
import { t as webhookText } from './webhooks/text';

export function AdminPage(): ReactNode {
  useDocumentTitle(`${t.admin} · Themekeep`);
  if (!useRights().hasEverywhere('admin'))
    return <Empty icon={IconShieldLock} title={t.onlyAdmins} />;
  const tabs = [
    { to: '/admin', label: t.users, icon: IconUsers },
    { to: '/admin/tokens', label: t.tokens, icon: IconKey },
    { to: '/admin/collections', label: collectionText.collections, icon: IconFolders },
    { to: '/admin/webhooks', label: webhookText.webhooks, icon: IconWebhook, exact: false },
    { to: '/admin/audit', label: t.audit, icon: IconListDetails },
    { to: '/admin/activity', label: t.activity, icon: IconActivity },
    { to: '/admin/takedown', label: t.takedown, icon: IconBan },
  ];
  return (
    <Container size={1040} w="100%" py="lg">
      <Group mb="lg">
        <NavTabs label={t.admin} tabs={tabs} />
      </Group>
      <Outlet />
    </Container>
  );
}
