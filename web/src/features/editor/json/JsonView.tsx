import { Compartment, EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { Box, Button } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { equal, isObject, parseJson, type JsonObject } from '@/lib/json';
import { Banner } from '@/ui/Banner';
import { useWorkspace } from '@/ui/workspace';
import { pinField, setConfig, shown, type Draft } from '../draft/draft';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { usePin } from '../usePin';
import { extensions, markErrors, replaceText } from './codeMirror';

const readOnly = new Compartment();

function parseConfig(text: string): JsonObject | undefined {
  try {
    const parsed = parseJson(text);
    return isObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

function textOf(draft: Draft): string {
  return draft.unparsed ?? JSON.stringify(shown(draft), null, 2);
}

function typeText(draft: Draft, text: string): Draft {
  const config = parseConfig(text);
  const pinned = pinField(draft, '');
  return config ? setConfig(pinned, config) : { ...pinned, unparsed: text };
}

/** The whole config as text. It edits the same draft as the form, value by value. */
export default function JsonView(): ReactNode {
  const { canEdit } = useWorkspace();
  const { draft, values, saver } = useEditor();
  const container = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);

  useEffect(() => {
    const onType = (text: string): void => saver.edit((draft) => typeText(draft, text));
    const view = new EditorView({
      parent: container.current ?? undefined,
      doc: textOf(saver.state.get().draft),
      extensions: [extensions(t.configAsJson, onType), readOnly.of([])],
    });
    editor.current = view;
    return () => view.destroy();
  }, [saver]);

  useEffect(() => {
    editor.current?.dispatch({ effects: readOnly.reconfigure(EditorState.readOnly.of(!canEdit)) });
  }, [canEdit]);

  useEffect(() => {
    const view = editor.current;
    // A render that typing has already overtaken must not write its older text back.
    if (!view || draft !== saver.state.get().draft) return;
    const isInStep =
      draft.unparsed !== undefined || equal(parseConfig(view.state.doc.toString()), values);
    if (!isInStep) replaceText(view, textOf(draft));
    markErrors(
      view,
      draft.edits.flatMap(({ error }) => error ?? []),
    );
  }, [draft, values, saver]);

  const revert = (): void =>
    saver.update((draft) => pinField({ ...draft, unparsed: undefined }, undefined));
  return (
    <>
      <Box ref={container} flex={1} mih={0} {...usePin('')} />
      {draft.unparsed !== undefined && (
        <Banner icon={IconAlertCircle} color="orange" message={t.unparsed}>
          <Button size="compact-sm" variant="default" onClick={revert}>
            {t.revertText}
          </Button>
        </Banner>
      )}
    </>
  );
}
