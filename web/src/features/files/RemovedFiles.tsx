import { Group, Stack, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Asset, Parent } from '@/api/types';
import { isFieldPath } from '@/api/variants';
import { matcher } from '@/lib/search';
import { IconButton } from '@/ui/IconButton';
import { inheritanceText, OriginMark } from '@/ui/inheritance';
import { LoadMore } from '@/ui/states';
import { useFirstItems } from '@/ui/useFirstItems';
import { useWorkspace } from '@/ui/workspace';
import { FileResetDialog } from './FileResetDialog';
import { t } from './text';

const ROWS_AT_A_TIME = 20;

interface RemovedFilesProps {
  parent: Parent;
  assets: Asset[];
  search: string;
}

/** The files that a variant goes without, whatever its parent has. They have no tile to be reset from. */
export function RemovedFiles({ parent, assets, search }: RemovedFilesProps): ReactNode {
  const { template, canEdit } = useWorkspace();
  const removed = useMemo(() => {
    const present = new Set(assets.map(({ path }) => path));
    return parent.own.filter((path) => !isFieldPath(path) && !present.has(path));
  }, [parent, assets]);
  const rows = useFirstItems(removed.filter(matcher(search)), ROWS_AT_A_TIME);
  const [dialog, setDialog] = useState<ReactNode>();
  const ask = (path: string): void => {
    const close = (): void => setDialog(undefined);
    setDialog(<FileResetDialog shown={template} parent={parent} path={path} onClose={close} />);
  };
  return (
    <>
      {rows.shown.length > 0 && (
        <Stack
          component="section"
          aria-label={t.removedFiles}
          tabIndex={0}
          className="panel"
          p="xs"
          mx={3}
          gap={4}
          mah={132}
          flex="none"
          style={{ overflowY: 'auto' }}
        >
          {rows.shown.map((path) => (
            <Group key={path} gap="xs" wrap="nowrap">
              <OriginMark origin="removed" />
              <Text size="sm" truncate title={path}>
                {path}
              </Text>
              {canEdit && (
                <IconButton
                  size="sm"
                  color="brand"
                  icon={IconArrowBackUp}
                  label={inheritanceText.reset(path)}
                  onClick={() => ask(path)}
                />
              )}
            </Group>
          ))}
          <LoadMore query={rows} />
        </Stack>
      )}
      {dialog}
    </>
  );
}
