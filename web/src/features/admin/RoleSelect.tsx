import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { RANKS } from '@/api/rights';
import { roleText } from '@/ui/text';

/** Only a token can be an app. */
export function RoleSelect({
  forToken,
  ...props
}: NativeSelectProps & { forToken?: boolean }): ReactNode {
  const roles = ['none', ...RANKS, ...(forToken ? (['app'] as const) : [])] as const;
  return (
    <NativeSelect data={roles.map((value) => ({ value, label: roleText[value] }))} {...props} />
  );
}
