import { Button, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconGitFork } from '@tabler/icons-react';
import { useRef, type ReactNode } from 'react';
import type { Parent } from '@/api/types';
import { Dialog } from '@/ui/Dialog';
import { inheritanceText } from '@/ui/inheritance';
import { ValuePairs } from '@/ui/ValuePairs';
import { fieldName, useWorkspace } from '@/ui/workspace';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { ResetButton } from './Origin';

function OwnValueList({ parent }: { parent: Parent }): ReactNode {
  const { template, schema } = useWorkspace();
  const { own, values, parentConfig } = useEditor();
  const list = useRef<HTMLDivElement>(null);
  const source = { id: parent.id, assets_revision: parent.revision };
  const resetButton = (path: string): ReactNode => (
    <ResetButton
      path={path}
      title={fieldName(schema, path)}
      moveFocus={() => list.current?.focus()}
    />
  );
  return (
    <Stack ref={list} tabIndex={-1} style={{ outline: 'none' }}>
      <Text size="sm">{own.length > 0 ? t.ownValuesHint : t.noOwnValues}</Text>
      {own.length > 0 && (
        <ValuePairs
          paths={own}
          left={{ label: inheritanceText.inParent, config: parentConfig, source }}
          right={{ label: inheritanceText.inVariant, config: values, source: template }}
          action={resetButton}
        />
      )}
    </Stack>
  );
}

/** All of a variant's own values beside its parent's, also those that have no field in the form. */
export function OwnValues({ parent }: { parent: Parent }): ReactNode {
  const { own } = useEditor();
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Button size="xs" variant="default" leftSection={<IconGitFork size={15} />} onClick={open}>
        {t.ownValueCount(own.length)}
      </Button>
      {isOpen && (
        <Dialog size={600} title={t.ownValues} onClose={close}>
          <OwnValueList parent={parent} />
        </Dialog>
      )}
    </>
  );
}
