import { Alert, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { loadAssets, loadTemplate } from '@/api/templates';
import type { Template, TemplateSummary } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { asObject } from '@/lib/json';
import { FormDialog } from '@/ui/FormDialog';
import { Loaded, notifyDone } from '@/ui/states';
import { useShownFacts } from '@/ui/useShownFacts';
import { ValuePairs, type Version } from '@/ui/ValuePairs';
import { useWorkspace } from '@/ui/workspace';
import { CopyPicker } from './CopyPicker';
import { differingPaths, type Contents } from './differences';
import { setParent } from './queries';
import { t } from './text';

type Side = Pick<Template, 'id' | 'name' | 'revision' | 'assets_revision' | 'config' | 'parent'>;

/** Without its hold and its edition's count, which move by themselves and are not being decided on. */
async function loadSide(template: string): Promise<Side> {
  const { id, name, revision, assets_revision, config, parent } = await loadTemplate(template);
  return { id, name, revision, assets_revision, config, parent };
}

interface Adoption {
  parent: Side;
  copy: Side;
  /** What will be the copy's own. */
  paths: string[];
}

async function loadAdoption(parentId: string, copyId: string): Promise<Adoption> {
  const [parent, copy] = await Promise.all([loadSide(parentId), loadSide(copyId)]);
  const contentsOf = async (template: Side): Promise<Contents> => ({
    config: template.config,
    assets: await loadAssets(template),
  });
  return { parent, copy, paths: differingPaths(await contentsOf(parent), await contentsOf(copy)) };
}

function Differences({ parent, copy, paths }: Adoption): ReactNode {
  const version = (template: Side): Version => ({
    label: template.name,
    config: asObject(template.config),
    source: template,
  });
  return (
    <>
      {copy.parent && (
        <Alert color="orange" p="xs">
          {t.leavesParent(copy.parent.name)}
        </Alert>
      )}
      <Text inherit fw={600}>
        {t.becomeOwn(paths.length)}
      </Text>
      {paths.length > 0 && (
        <ValuePairs paths={paths} left={version(parent)} right={version(copy)} />
      )}
    </>
  );
}

export function AdoptDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id } = useWorkspace().template;
  const [chosen, setChosen] = useState<TemplateSummary>();
  const { query, confirm } = useShownFacts(
    async () => (chosen ? loadAdoption(id, chosen.id) : null),
    chosen?.id,
  );
  const adopt = async (headers: KeyHeader): Promise<void> => {
    const copy = (await confirm(headers))?.copy;
    if (!copy) return;
    await setParent(copy, id, headers);
    notifyDone(t.adopted(copy.name));
  };
  return (
    <FormDialog
      size={600}
      title={t.adopt}
      submitLabel={t.adoptButton}
      disabled={!query.data}
      action={(_field, headers) => adopt(headers)}
      onClose={onClose}
    >
      {t.adoptHint}
      <CopyPicker value={chosen} onChange={setChosen} />
      <Loaded query={query}>{(adoption) => adoption && <Differences {...adoption} />}</Loaded>
    </FormDialog>
  );
}
