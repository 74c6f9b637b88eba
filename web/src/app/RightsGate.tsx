import { IconShieldLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useRights } from '@/api/rights';
import { Empty } from '@/ui/states';
import { t } from './text';

/** Somebody with neither a role nor a grant is told so, until an admin gives them one. */
export function RightsGate({ children }: { children: ReactNode }): ReactNode {
  if (useRights().hasSomewhere('viewer')) return children;
  return <Empty icon={IconShieldLock} color="gray" title={t.noRights} hint={t.noRightsHint} />;
}
