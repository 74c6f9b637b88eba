import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { TemplateSummary } from '@/api/types';
import { CollectionInput } from '@/ui/CollectionInput';
import { FormDialog } from '@/ui/FormDialog';
import { describeNaming, nameAndPlace, SlugInput } from '@/ui/Naming';
import { useOwnEdits } from '@/ui/ownEdits';
import { common } from '@/ui/text';
import { useCreateTemplate } from '@/ui/useCreateTemplate';
import { useWorkspace } from '@/ui/workspace';
import { setParent } from './queries';
import { t } from './text';

/** It waits for a save that is on its way, so that the variant starts with what was just typed. */
export function NewVariantDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, name, collection } = useWorkspace().template;
  const create = useCreateTemplate();
  return (
    <FormDialog
      title={t.make}
      submitLabel={common.create}
      disabled={useOwnEdits().status === 'saving'}
      action={(field) => create({ ...nameAndPlace(field), parent: id })}
      describe={describeNaming}
      onClose={onClose}
    >
      {t.makeHint(name)}
      <TextInput data-autofocus required name="name" label={common.name} />
      <SlugInput />
      <CollectionInput suggested={collection} />
    </FormDialog>
  );
}

interface DetachDialogProps {
  /** As it was when the dialog opened. */
  variant: TemplateSummary;
  onClose: () => void;
}

export function DetachDialog({ variant, onClose }: DetachDialogProps): ReactNode {
  return (
    <FormDialog
      danger
      title={t.detachOf(variant.name)}
      submitLabel={t.detach}
      action={(_field, headers) => setParent(variant, null, headers)}
      onClose={onClose}
    >
      {t.detachHint(variant.parent?.name ?? '')}
    </FormDialog>
  );
}
