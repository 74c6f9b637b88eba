import type { ReactNode } from 'react';
import type { Parent, Template } from '@/api/types';
import { resetPaths } from '@/api/variants';
import { FieldErrorList } from '@/ui/FieldErrorList';
import { FormDialog } from '@/ui/FormDialog';
import { inheritanceText } from '@/ui/inheritance';
import { ValuePairs } from '@/ui/ValuePairs';
import { useWorkspace } from '@/ui/workspace';
import { t } from './text';

interface FileResetProps {
  /** As the operator saw it, so that a colleague's later upload is not replaced. */
  shown: Template;
  parent: Parent;
  path: string;
  onClose: () => void;
}

/** Asks before a variant's file goes back to the parent's, or goes if the parent has none. */
export function FileResetDialog({ shown, parent, path, onClose }: FileResetProps): ReactNode {
  const { schema } = useWorkspace();
  const source = { id: parent.id, assets_revision: parent.revision };
  return (
    <FormDialog
      size={560}
      title={t.reset}
      submitLabel={t.reset}
      action={(_field, headers) => resetPaths(shown.id, shown.revision, [path], headers)}
      explain={(error) => <FieldErrorList error={error} schema={schema} />}
      onClose={onClose}
    >
      {t.resetHint}
      <ValuePairs
        paths={[path]}
        left={{ label: inheritanceText.inParent, config: undefined, source }}
        right={{ label: inheritanceText.inVariant, config: undefined, source: shown }}
      />
    </FormDialog>
  );
}
