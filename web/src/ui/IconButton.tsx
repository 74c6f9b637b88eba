import { ActionIcon, Tooltip, type ActionIconProps } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';

type IconButtonProps = ActionIconProps & ComponentProps<'button'> & { icon: Icon; label: string };

/** An icon alone always has a name, for screen readers and as a tooltip. */
export function IconButton({ icon: Picture, label, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label}>
      <ActionIcon variant="subtle" color="gray" aria-label={label} {...rest}>
        <Picture size={rest.size === 'sm' ? 15 : 18} />
      </ActionIcon>
    </Tooltip>
  );
}
