import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { ROLES } from '@/api/session';
import { roleText } from '@/ui/text';

/** Only a token can be an app. */
export function RoleSelect({
  forToken,
  ...props
}: NativeSelectProps & { forToken?: boolean }): ReactNode {
  const roles = forToken ? [...ROLES, 'app' as const] : ROLES;
  return (
    <NativeSelect data={roles.map((value) => ({ value, label: roleText[value] }))} {...props} />
  );
}
