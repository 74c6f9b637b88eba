/** Keeps the text editor's undo from taking back, or mixing with, a colleague's change. */
import { history, historyField } from '@codemirror/commands';
import {
  Compartment,
  EditorState,
  StateField,
  Transaction,
  type Extension,
  type TransactionSpec,
} from '@codemirror/state';
import { textChange } from '@/lib/textChange';

interface Span {
  from: number;
  to: number;
}

/** Whole lines, since a change to one end of a value would mix with an undo at its other end. */
const typedLines = StateField.define<Span[]>({
  create: () => [],
  update(before, transaction) {
    const { changes, newDoc } = transaction;
    const spans = before.map(({ from, to }) => ({
      from: changes.mapPos(from, -1),
      to: changes.mapPos(to, 1),
    }));
    if (transaction.annotation(Transaction.remote)) return spans;
    changes.iterChangedRanges((_oldFrom, _oldTo, from, to) => {
      if (!spans.some((span) => span.from <= from && to <= span.to))
        spans.push({ from: newDoc.lineAt(from).from, to: newDoc.lineAt(to).to });
    });
    return spans;
  },
});

const memory = new Compartment();

function blankMemory(): Extension {
  const blank = EditorState.create({ extensions: history() }).field(historyField);
  return [historyField.init(() => blank), typedLines.init(() => [])];
}

export function ownUndo(): Extension {
  return memory.of(blankMemory());
}

/** Puts in a text that came from elsewhere. If it differs where the operator typed, undo starts afresh. */
export function arrivalOf(text: string, state: EditorState): TransactionSpec {
  const changes = state.changes(textChange(state.doc.toString(), text));
  const isTyped = state.field(typedLines).some(({ from, to }) => changes.touchesRange(from, to));
  return {
    changes,
    effects: isTyped ? memory.reconfigure(blankMemory()) : [],
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  };
}
