import { useHotkeys } from '@mantine/hooks';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { api, body } from '@/api/client';
import { useSession } from '@/api/session';
import { loadTemplate, refreshTemplate } from '@/api/templates';
import type { Template } from '@/api/types';
import { useStore } from '@/lib/store';
import { OwnEditsContext } from '@/ui/ownEdits';
import { Spinner } from '@/ui/states';
import { useWorkspace } from '@/ui/workspace';
import { ConflictDialog } from './ConflictDialog';
import { Autosaver, statusOf } from './draft/autosaver';
import {
  clashes,
  forgetErrors,
  headOf,
  pinField,
  shown,
  type Head,
  type Save,
} from './draft/draft';
import { DraftStorage } from './draft/draftStorage';
import { EditorContext } from './editorContext';
import { useInheritance } from './inheritance/useInheritance';
import { LeaveGuard } from './LeaveGuard';

const FOCUS_SETTLES_MS = 150;

function createSaver(storage: DraftStorage, template: Template): Autosaver {
  const { id } = template;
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
function useAnnouncedField(path: string | null): void {
  // The server forgets the field with each stream.
  const {
    template: { id },
    connections,
  } = useWorkspace();
  useEffect(() => {
    const request = { params: { path: { id } }, body: { path } };
    const announce = (): void => void api.PUT('/templates/{id}/presence', request).catch(() => {});
    const timer = setTimeout(announce, FOCUS_SETTLES_MS);
    return () => clearTimeout(timer);
  }, [id, path, connections]);
}

function Editing({ storage, children }: { storage: DraftStorage; children: ReactNode }): ReactNode {
  const { template, schema, canEdit } = useWorkspace();
  const hasLapsed = useSession().data?.hasLapsed;
  const { pathname } = useLocation();
  const [saver] = useState(() => createSaver(storage, template));
  const state = useStore(saver.state);
  const [comparing, setComparing] = useState(false);

  useEffect(() => saver.start(), [saver]);
  useEffect(() => void saver.follow(headOf(template)), [saver, template]);
  // What was refused may pass under another schema, or with other files.
  useEffect(
    () => saver.update((draft) => forgetErrors(draft, [''])),
    [saver, schema, template.assets_revision],
  );
  useEffect(() => {
    // An input that is disabled under the cursor never reports losing it.
    if (!canEdit) saver.update((draft) => pinField(draft, undefined));
    else if (!hasLapsed) void saver.saveNow();
    // Going to another of the template's pages ends the pause in typing too.
  }, [saver, canEdit, hasLapsed, pathname]);
  useAnnouncedField(state.draft.pin?.path ?? null);
  useHotkeys([['mod+S', () => void saver.saveNow()]], [], true);

  const inheritance = useInheritance(template, state.draft);
  const editor = useMemo(
    () => ({
      ...state,
      ...inheritance,
      saver,
      values: shown(state.draft),
      clashes: clashes(state.draft),
      showClashes: () => setComparing(true),
    }),
    [state, inheritance, saver],
  );
  const [status, { revision }] = [statusOf(state), state.draft.head];
  const ownEdits = useMemo(() => ({ status, revision }), [status, revision]);
  if (comparing && editor.clashes.length === 0) setComparing(false);

  return (
    <EditorContext value={editor}>
      <OwnEditsContext value={ownEdits}>{children}</OwnEditsContext>
      {comparing && <ConflictDialog onClose={() => setComparing(false)} />}
      <LeaveGuard />
    </EditorContext>
  );
}

/** Keeps the open template's draft, and goes on saving it whichever of its tabs is showing. */
export function EditorProvider({ children }: { children: ReactNode }): ReactNode {
  const { id } = useWorkspace().template;
  const userId = useSession().data?.id ?? '';
  const [storage, setStorage] = useState<DraftStorage>();
  useEffect(() => {
    void DraftStorage.open(userId, id).then((opened) => setStorage((first) => first ?? opened));
  }, [userId, id]);
  return storage ? <Editing storage={storage}>{children}</Editing> : <Spinner />;
}
