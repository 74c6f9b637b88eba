import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { ROLES } from '@/api/session';
import { roleText } from '@/ui/text';

export function RoleSelect(props: NativeSelectProps): ReactNode {
  return (
    <NativeSelect data={ROLES.map((value) => ({ value, label: roleText[value] }))} {...props} />
  );
}
