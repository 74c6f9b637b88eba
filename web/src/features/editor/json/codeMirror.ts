/** CodeMirror, set up for a config. */
import { json } from '@codemirror/lang-json';
import { ensureSyntaxTree, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Transaction, type EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import type { FieldError } from '@/api/types';
import { styleNonce } from '@/lib/browser';
import type { TextFault } from '@/lib/jsonText';
import { keysOf } from '@/lib/pointer';
import { arrivalOf, ownUndo } from './undo';

const PARSE_BUDGET_MS = 100;

const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--mantine-color-brand-text)' },
  { tag: tags.string, color: 'var(--mantine-color-green-text)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--mantine-color-orange-text)' },
]);

const appearance = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mantine-font-family-monospace)', lineHeight: '1.6' },
  '.cm-gutters': {
    background: 'var(--mantine-color-body)',
    color: 'var(--mantine-color-dimmed)',
    border: 'none',
  },
  '.cm-activeLine, .cm-activeLineGutter': { background: '#8881' },
  '.cm-cursor': { borderColor: 'var(--mantine-color-text)' },
  '.cm-selectionBackground': { background: '#6366f140 !important' },
  '.cm-tooltip, .cm-panels': { background: 'var(--canvas)', color: 'inherit' },
});

/** The operator typed, or moved the cursor. */
export interface Activity {
  text: string;
  isTyping: boolean;
  /** Absent while nothing can be typed here. */
  cursor: number | undefined;
}

export function extensions(label: string, onActivity: (activity: Activity) => void): Extension {
  return [
    basicSetup,
    ownUndo(),
    json(),
    appearance,
    syntaxHighlighting(highlighting),
    EditorView.cspNonce.of(styleNonce()),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    EditorView.updateListener.of((update) => {
      const { view, state, transactions } = update;
      if (transactions.some((each) => each.annotation(Transaction.remote))) return;
      const isTyping = transactions.some((each) => each.docChanged);
      const cursor = view.hasFocus && !state.readOnly ? state.selection.main.head : undefined;
      if (isTyping || update.selectionSet || update.focusChanged)
        onActivity({ text: state.doc.toString(), isTyping, cursor });
    }),
  ];
}

/** Replaces only the part that differs, so that the scroll position and the cursor stay. */
export function replaceText(view: EditorView, text: string): void {
  view.dispatch(arrivalOf(text, view.state));
}

/** Where the member at `path` is written, or else the nearest one around it. */
function rangeOf(state: EditorState, path: string): { from: number; to: number } {
  let value = ensureSyntaxTree(state, state.doc.length, PARSE_BUDGET_MS)?.topNode.firstChild;
  let range = { from: 0, to: 1 };
  for (const key of keysOf(path)) {
    const property = value?.getChildren('Property').find(({ firstChild: name }) => {
      return name && state.sliceDoc(name.from, name.to) === JSON.stringify(key);
    });
    if (!property) break;
    range = { from: property.from, to: Math.min(property.to, state.doc.lineAt(property.from).to) };
    value = property.lastChild;
  }
  return range;
}

export function markFault(view: EditorView, fault: TextFault, message: string): void {
  // Typing may have overtaken the render that found it.
  const within = (offset: number): number => Math.min(offset, view.state.doc.length);
  const range = { from: within(fault.from), to: within(fault.to) };
  view.dispatch(setDiagnostics(view.state, [{ ...range, severity: 'error', message }]));
}

/** Underlines the values that were refused. */
export function markErrors(view: EditorView, errors: FieldError[]): void {
  const marks = errors.map(({ path, message }): Diagnostic => ({
    ...rangeOf(view.state, path),
    severity: 'error',
    message,
  }));
  view.dispatch(setDiagnostics(view.state, marks));
}
