import { Stack } from '@mantine/core';
import {
  IconCalendarTime,
  IconChecks,
  IconCode,
  IconDoor,
  IconLayoutGrid,
  IconSettings,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { useRights } from '@/api/rights';
import { OutcomeBanner } from '@/features/publish/reviews/OutcomeBanner';
import { useAwaitingCount } from '@/features/publish/reviews/queries';
import { AccountMenu } from '@/features/session/AccountMenu';
import { SignInAgain } from '@/features/session/SignInAgain';
import { Preferences } from '@/ui/Preferences';
import { common } from '@/ui/text';
import { Logo, NavTabs, TopBar } from '@/ui/TopBar';
import { t } from './text';

/** The frame of every page that is not about one template. */
export function SiteLayout({ children = <Outlet /> }: { children?: ReactNode }): ReactNode {
  const admin = { to: '/admin', label: t.admin, icon: IconSettings, exact: false };
  const rooms = { to: '/rooms', label: common.rooms, icon: IconDoor };
  const count = useAwaitingCount();
  const tabs = [
    { to: '/', label: common.templates, icon: IconLayoutGrid },
    { to: '/schedule', label: common.schedule, icon: IconCalendarTime },
    { to: '/reviews', label: common.reviews, icon: IconChecks, exact: false, count },
    ...(useRights().hasEverywhere('publisher') ? [rooms] : []),
    ...(useRights().hasEverywhere('admin') ? [admin] : []),
    { to: '/docs', label: t.api, icon: IconCode },
  ];
  return (
    <>
      <TopBar
        start={<Logo />}
        end={
          <>
            <Preferences />
            <AccountMenu />
          </>
        }
      >
        <NavTabs label={t.site} tabs={tabs} />
      </TopBar>
      <OutcomeBanner />
      <Stack component="main" tabIndex={-1} flex={1}>
        {children}
      </Stack>
      <SignInAgain />
    </>
  );
}
