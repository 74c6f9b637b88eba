import { Group } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useRef, type ReactNode } from 'react';
import { getAt } from '@/lib/pointer';
import { IconButton } from '@/ui/IconButton';
import { useWorkspace } from '@/ui/workspace';
import { setValues } from '../draft/draft';
import { useEditor } from '../editorContext';
import { Origin } from '../inheritance/Origin';
import { t } from '../text';

interface GroupHeadingProps {
  path: string;
  title: string;
  children: ReactNode;
}

/** An object's heading, with the way to remove it: emptying its fields would leave `{}`. */
export function GroupHeading({ path, title, children }: GroupHeadingProps): ReactNode {
  const { canEdit } = useWorkspace();
  const { values, saver } = useEditor();
  const heading = useRef<HTMLDivElement>(null);
  const focus = (): void => heading.current?.focus();
  const remove = (): void => {
    focus();
    saver.edit((draft) => setValues(draft, [{ path, value: undefined }]));
  };
  return (
    <Group ref={heading} tabIndex={-1} gap="xs" wrap="nowrap" mih={22}>
      {children}
      {path !== '' && <Origin path={path} title={title} moveFocus={focus} />}
      {canEdit && path !== '' && getAt(values, path) !== undefined && (
        <IconButton
          size="sm"
          ml="auto"
          icon={IconTrash}
          label={t.removeGroup(title)}
          onClick={remove}
        />
      )}
    </Group>
  );
}
