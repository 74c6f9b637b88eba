import { useHotkeys } from '@mantine/hooks';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { api, body } from '@/api/client';
import { useSession } from '@/api/session';
import { loadTemplate, refreshTemplate } from '@/api/templates';
import type { Template } from '@/api/types';
import { asObject } from '@/lib/json';
import { useStore } from '@/lib/store';
import { useWorkspace } from '@/ui/workspace';
import { ConflictDialog } from './ConflictDialog';
import { Autosaver } from './draft/autosaver';
import { clashes, pinField, receive, shown, type Head, type Save } from './draft/draft';
import { DraftStorage } from './draft/draftStorage';
import { EditorContext } from './editorContext';
import { LeaveGuard } from './LeaveGuard';

const FOCUS_SETTLES_MS = 150;

function headOf({ revision, config }: { revision: number; config: unknown }): Head {
  return { revision, config: asObject(config) };
}

function createSaver(userId: string, template: Template): Autosaver {
  const { id } = template;
  const storage = new DraftStorage(userId, id);
  const send = ({ key, base, patch }: Save): Promise<Head> =>
    body(
      api.PATCH('/templates/{id}/config', {
        params: { path: { id }, query: { base } },
        headers: { 'Content-Type': 'application/json-patch+json', 'Idempotency-Key': key },
        body: patch,
      }),
    )
      .then(headOf)
      .finally(() => void refreshTemplate(id, 'head'));
  return new Autosaver(storage.load(headOf(template)), {
    send,
    load: () => loadTemplate(id).then(headOf),
    keep: (draft) => storage.keep(draft),
  });
}

/** Tells colleagues which field the cursor is in. They can do without it, so failure is quiet. */
function useAnnouncedField(id: string, path: string | null): void {
  useEffect(() => {
    const request = { params: { path: { id } }, body: { path } };
    const announce = (): void => void api.PUT('/templates/{id}/presence', request).catch(() => {});
    const timer = setTimeout(announce, FOCUS_SETTLES_MS);
    return () => clearTimeout(timer);
  }, [id, path]);
}

/** Keeps the open template's draft, and goes on saving it whichever of its tabs is showing. */
export function EditorProvider({ children }: { children: ReactNode }): ReactNode {
  const { template, canEdit } = useWorkspace();
  const userId = useSession().data?.id ?? '';
  const [saver] = useState(() => createSaver(userId, template));
  const state = useStore(saver.state);
  const [comparing, setComparing] = useState(false);

  useEffect(() => saver.start(), [saver]);
  useEffect(() => saver.update((draft) => receive(draft, headOf(template))), [saver, template]);
  useEffect(() => {
    // An input that is disabled under the cursor never reports losing it.
    if (!canEdit) saver.update((draft) => pinField(draft, undefined));
    else void saver.saveNow();
  }, [saver, canEdit]);
  useAnnouncedField(template.id, state.draft.pin?.path ?? null);
  useHotkeys([['mod+S', () => void saver.saveNow()]], [], true);

  const editor = useMemo(
    () => ({
      ...state,
      saver,
      values: shown(state.draft),
      clashes: clashes(state.draft),
      showClashes: () => setComparing(true),
    }),
    [state, saver],
  );
  if (comparing && editor.clashes.length === 0) setComparing(false);

  return (
    <EditorContext value={editor}>
      {children}
      {comparing && <ConflictDialog onClose={() => setComparing(false)} />}
      <LeaveGuard />
    </EditorContext>
  );
}
