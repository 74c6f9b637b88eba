import { Compartment, EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { Box, Button } from '@mantine/core';
import { IconAlertCircle, IconGitMerge } from '@tabler/icons-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Banner } from '@/ui/Banner';
import { faultText, readConfig } from '@/ui/configText';
import { errorText } from '@/ui/fieldErrors';
import { fieldName, useWorkspace } from '@/ui/workspace';
import type { Autosaver } from '../draft/autosaver';
import { isBehind, pinField, shown } from '../draft/draft';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { extensions, markErrors, markFault, replaceText, type Activity } from './codeMirror';
import { moveCursor, stepsTo, textOf, typeText } from './jsonDraft';

const readOnly = new Compartment();

/** Answers with the view, and with the function that ends it. */
function connect(parent: Element | undefined, saver: Autosaver): [EditorView, () => void] {
  const act = ({ text, isTyping, cursor }: Activity): void =>
    isTyping
      ? saver.edit((draft) => moveCursor(typeText(draft, text), text, cursor))
      : saver.update((draft) => moveCursor(draft, text, cursor));
  const view = new EditorView({
    parent,
    doc: textOf(saver.state.get().draft),
    extensions: [extensions(t.configAsJson, act), readOnly.of([])],
  });
  // At once, and not on the next render: a keystroke in text that lags would take the news back.
  const unsubscribe = saver.state.subscribe(() => {
    const { draft } = saver.state.get();
    if (draft.unparsed !== undefined) return;
    for (const step of stepsTo(shown(draft), view.state.doc.toString())) replaceText(view, step);
  });
  const end = (): void => {
    unsubscribe();
    view.destroy();
    saver.update((draft) => pinField(draft, undefined));
  };
  return [view, end];
}

/** The whole config as text. It edits the same draft as the form, value by value. */
export function JsonView(): ReactNode {
  const { canEdit, schema } = useWorkspace();
  const { draft, saver } = useEditor();
  const container = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const { unparsed, edits, pin } = draft;
  const fault = unparsed === undefined ? undefined : readConfig(unparsed).fault;

  useEffect(() => {
    const [view, end] = connect(container.current ?? undefined, saver);
    editor.current = view;
    return end;
  }, [saver]);

  useEffect(() => {
    editor.current?.dispatch({ effects: readOnly.reconfigure(EditorState.readOnly.of(!canEdit)) });
  }, [canEdit]);

  useEffect(() => {
    if (!editor.current) return;
    if (fault) return markFault(editor.current, fault, faultText[fault.kind]);
    const errors = edits.flatMap(({ error }) => error ?? []);
    markErrors(
      editor.current,
      errors.map((error) => ({ ...error, message: errorText(schema, error) })),
    );
  }, [fault, edits, schema]);

  const revert = (): void =>
    saver.update((draft) => pinField({ ...draft, unparsed: undefined }, undefined));
  return (
    <>
      <Box ref={container} flex={1} mih={0} />
      {fault && (
        <Banner icon={IconAlertCircle} color="orange" message={faultText[fault.kind]}>
          <Button size="compact-sm" variant="default" flex="none" onClick={revert}>
            {t.revertText}
          </Button>
        </Banner>
      )}
      {!fault && pin && isBehind(draft, pin.path) && (
        <Banner
          icon={IconGitMerge}
          color="brand"
          message={`${fieldName(schema, pin.path)}: ${t.changedMeanwhile}`}
        />
      )}
    </>
  );
}
