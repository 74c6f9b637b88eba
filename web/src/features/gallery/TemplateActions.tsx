import { ActionIcon, Button, Menu, TextInput } from '@mantine/core';
import {
  IconCopy,
  IconDots,
  IconDownload,
  IconFolders,
  IconGitBranch,
  IconPencil,
  IconRocket,
  IconTrash,
} from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useRef, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '@/api/client';
import { useUsesCollections } from '@/api/collections';
import { problemOf } from '@/api/problem';
import { useRights } from '@/api/rights';
import { exportUrl } from '@/api/templates';
import type { Conflict, TemplateSummary } from '@/api/types';
import { CollectionInput } from '@/ui/CollectionInput';
import { FormDialog } from '@/ui/FormDialog';
import { describeNaming, nameAndPlace, nameAndSlug, SlugInput } from '@/ui/Naming';
import { notifyError } from '@/ui/states';
import { common } from '@/ui/text';
import { useCreateTemplate } from '@/ui/useCreateTemplate';
import { MoveDialog } from './move/MoveDialog';
import { t as moveText } from './move/text';
import { useCanMove } from './move/useCanMove';
import { refreshEverywhere } from './refresh';
import { t } from './text';
import { TrashDialog } from './TrashDialog';
import type { OpenDialog } from './useTemplateDialog';

interface DialogProps {
  /** As it was when the dialog opened, which is what the operator is deciding on. */
  template: TemplateSummary;
  onClose: () => void;
}

function nameConflict(error: unknown): Conflict | undefined {
  return problemOf(error)?.conflicts?.find(({ kind }) => kind === 'name');
}

function RenameDialog({ template: { id, name, slug, revision }, onClose }: DialogProps): ReactNode {
  const base = useRef(revision);
  const rename = async (field: (name: string) => string): Promise<void> => {
    try {
      const params = { path: { id }, query: { base: base.current } };
      await api.PATCH('/templates/{id}', { params, body: nameAndSlug(field) });
    } catch (error) {
      // The dialog now shows the colleague's name, so saving again is a choice.
      if (nameConflict(error)) base.current = problemOf(error)?.revision ?? base.current;
      throw error;
    } finally {
      await refreshEverywhere(id);
    }
  };
  const describe = (error: unknown): string | undefined => {
    const conflict = nameConflict(error);
    return conflict
      ? t.renamedMeanwhile(conflict.changed_by ?? '', String(conflict.theirs))
      : describeNaming(error);
  };
  return (
    <FormDialog
      title={t.rename}
      submitLabel={common.save}
      action={rename}
      describe={describe}
      onClose={onClose}
    >
      <TextInput data-autofocus required name="name" label={common.name} defaultValue={name} />
      <SlugInput given={slug} />
    </FormDialog>
  );
}

function CopyDialog({ template, onClose }: DialogProps): ReactNode {
  const create = useCreateTemplate();
  return (
    <FormDialog
      title={t.duplicate}
      submitLabel={common.create}
      action={(field) => create({ ...nameAndPlace(field), from: template.id })}
      describe={describeNaming}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        required
        name="name"
        label={common.name}
        defaultValue={t.copyOf(template.name)}
      />
      <SlugInput />
      <CollectionInput suggested={template.collection} />
    </FormDialog>
  );
}

interface TemplateMenuProps {
  template: TemplateSummary;
  openDialog: OpenDialog;
}

export function TemplateMenu({ template, openDialog }: TemplateMenuProps): ReactNode {
  const { hasIn, hasSomewhere } = useRights();
  // A copy or a variant may go to another collection.
  const canCreate = hasSomewhere('editor');
  const [usesCollections, canMove] = [useUsesCollections(), useCanMove()];
  const canEdit = hasIn(template.collection, 'editor');
  const canPublish = hasIn(template.collection, 'publisher');
  return (
    <Menu width={220}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" aria-label={t.actions(template.name)}>
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {usesCollections && <Menu.Label>{t.inCollection(template.collection)}</Menu.Label>}
        <Menu.Item
          disabled={!canEdit}
          leftSection={<IconPencil size={16} />}
          onClick={() =>
            openDialog((close) => <RenameDialog template={template} onClose={close} />)
          }
        >
          {t.rename}
        </Menu.Item>
        <Menu.Item
          disabled={!canCreate}
          leftSection={<IconCopy size={16} />}
          onClick={() => openDialog((close) => <CopyDialog template={template} onClose={close} />)}
        >
          {t.duplicate}
        </Menu.Item>
        {canCreate && (
          <Menu.Item
            component={Link}
            to={`/templates/${template.id}/variants?new`}
            leftSection={<IconGitBranch size={16} />}
          >
            {t.makeVariant}
          </Menu.Item>
        )}
        {canPublish && template.variants > 0 && (
          <Menu.Item
            component={Link}
            to={`/releases/new?parent=${template.id}`}
            leftSection={<IconRocket size={16} />}
          >
            {t.publishWithVariants}
          </Menu.Item>
        )}
        {canPublish && canMove && (
          <Menu.Item
            leftSection={<IconFolders size={16} />}
            onClick={() =>
              openDialog((close) => <MoveDialog ids={[template.id]} onClose={close} />)
            }
          >
            {moveText.title}
          </Menu.Item>
        )}
        <Menu.Item
          component="a"
          download
          href={exportUrl(template.id)}
          leftSection={<IconDownload size={16} />}
        >
          {t.export}
        </Menu.Item>
        <Menu.Item
          disabled={!canPublish}
          color="red"
          leftSection={<IconTrash size={16} />}
          onClick={() => openDialog((close) => <TrashDialog id={template.id} onClose={close} />)}
        >
          {t.moveToTrash}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

export function RestoreButton({ template }: { template: TemplateSummary }): ReactNode {
  const { id, collection } = template;
  const restore = useMutation({
    mutationFn: () => api.POST('/templates/{id}/restore', { params: { path: { id } } }),
    onError: notifyError,
    onSettled: () => refreshEverywhere(id),
  });
  return (
    <Button
      size="xs"
      variant="default"
      disabled={!useRights().hasIn(collection, 'publisher')}
      loading={restore.isPending}
      onClick={() => restore.mutate()}
    >
      {t.restore}
    </Button>
  );
}
