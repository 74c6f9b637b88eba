import { Button, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { stringifyJson } from '@/lib/jsonText';
import { CopyText } from '@/ui/CopyText';
import { Dialog, DialogButtons } from '@/ui/Dialog';
import { common } from '@/ui/text';
import { fieldName, useWorkspace } from '@/ui/workspace';
import { useEditor } from './editorContext';
import { t } from './text';

/** The unsaved changes as text, for somebody who can no longer save them to pass on. */
export function UnsavedList(): ReactNode {
  const { schema } = useWorkspace();
  const { edits, unparsed } = useEditor().draft;
  const [isOpen, { open, close }] = useDisclosure();
  const lines = edits.map(
    ({ path, value }) =>
      `${fieldName(schema, path)}: ${value === undefined ? common.notSet : stringifyJson(value)}`,
  );
  const text = [...lines, unparsed ?? []].flat().join('\n');
  return (
    <>
      <Button size="compact-sm" variant="default" flex="none" onClick={open}>
        {t.showUnsaved}
      </Button>
      {isOpen && (
        <Dialog size={560} title={t.unsavedChanges} onClose={close}>
          <Text size="sm" mb="sm">
            {t.unsavedHint}
          </Text>
          <Textarea readOnly rows={8} aria-label={t.unsavedChanges} value={text} mb="sm" />
          <DialogButtons>
            <CopyText text={text} />
          </DialogButtons>
        </Dialog>
      )}
    </>
  );
}
