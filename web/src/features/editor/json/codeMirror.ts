/** CodeMirror, set up for a config. */
import { json, jsonParseLinter } from '@codemirror/lang-json';
import { ensureSyntaxTree, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Transaction, type EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import type { FieldError } from '@/api/types';
import { styleNonce } from '@/lib/browser';
import { keysOf } from '@/lib/pointer';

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

export function extensions(label: string, onType: (text: string) => void): Extension {
  return [
    basicSetup,
    json(),
    appearance,
    syntaxHighlighting(highlighting),
    EditorView.cspNonce.of(styleNonce()),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    EditorView.updateListener.of(({ transactions, state }) => {
      const typed = transactions.some(
        (each) => each.docChanged && !each.annotation(Transaction.remote),
      );
      if (typed) onType(state.doc.toString());
    }),
  ];
}

/** Replaces only the part that differs, so that the scroll position and the cursor stay. */
export function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    // Undo must never take back a colleague's change.
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  });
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

/** Underlines a syntax error, or failing that, the values that were refused. */
export function markErrors(view: EditorView, errors: FieldError[]): void {
  const syntax = jsonParseLinter()(view);
  const refused = (): Diagnostic[] =>
    errors.map(({ path, message }) => ({
      ...rangeOf(view.state, path),
      severity: 'error',
      message,
    }));
  view.dispatch(setDiagnostics(view.state, syntax.length > 0 ? syntax : refused()));
}
