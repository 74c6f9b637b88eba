import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { RANKS } from '@/api/rights';
import { roleText } from '@/ui/text';

/** Only a token can be an app. */
export function RoleSelect({
  forToken,
  ...props
}: NativeSelectProps & { forToken?: boolean }): ReactNode {
  const roles = forToken ? [...RANKS, 'app' as const] : RANKS;
  return (
    <NativeSelect data={roles.map((value) => ({ value, label: roleText[value] }))} {...props} />
  );
}
