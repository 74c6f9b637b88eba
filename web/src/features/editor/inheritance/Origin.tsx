import { Group } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/ui/IconButton';
import { inheritanceText, OriginMark } from '@/ui/inheritance';
import { useWorkspace } from '@/ui/workspace';
import { useEditor } from '../editorContext';
import { canReset, originAt } from './ownPaths';
import { useReset } from './useReset';

interface OriginProps {
  path: string;
  title: string;
  /** Gives the focus a place to stay, since the button goes once it has done its work. */
  moveFocus: () => void;
}

export function ResetButton({ path, title, moveFocus }: OriginProps): ReactNode {
  const { isPending, mutate } = useReset();
  const reset = (): void => {
    mutate([path]);
    moveFocus();
  };
  if (!useWorkspace().canEdit) return null;
  return (
    <IconButton
      data-reset
      size="sm"
      color="brand"
      icon={IconArrowBackUp}
      label={inheritanceText.reset(title)}
      loading={isPending}
      onClick={reset}
    />
  );
}

/** In a variant: whether a field or a group follows the parent, and the way to make it. */
export function Origin(props: OriginProps): ReactNode {
  const { parent } = useWorkspace().template;
  const { own, values, parentConfig } = useEditor();
  if (!parent) return null;
  const origin = originAt(props.path, own, values, parentConfig);
  return (
    <Group mih={22} gap={2} wrap="nowrap">
      <OriginMark origin={origin} />
      {canReset(props.path, own, values, parentConfig) && <ResetButton {...props} />}
    </Group>
  );
}
