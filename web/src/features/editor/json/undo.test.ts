import { history, redo, undo } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { textChange } from '@/lib/textChange';
import { arrivalOf, ownUndo } from './undo';

function editor(doc: string) {
  const it = {
    state: EditorState.create({ doc, extensions: [history(), ownUndo()] }),
    dispatch: ({ state }: { state: EditorState }) => void (it.state = state),
    text: () => it.state.doc.toString(),
    type: (text: string) => it.dispatch(it.state.update({ changes: textChange(it.text(), text) })),
    arrives: (text: string) => it.dispatch(it.state.update(arrivalOf(text, it.state))),
  };
  return it;
}

test.each([
  ['size: 8', 'size: 12', 'size: 4'],
  ['"#FF0000"', '"#00FF00"', '"#123456"'],
  ['"#FF0000"', '"#00FF00"', '"#00FF01"'],
])('after %s became %s, undo leaves a colleague’s %s', (first, mine, theirs) => {
  const view = editor(first);
  view.type(mine);
  view.arrives(theirs);

  undo(view);
  expect(view.text()).toBe(theirs);

  view.type('later');
  undo(view);
  expect(view.text()).toBe(theirs);
});

test('redo leaves a colleague’s value too', () => {
  const view = editor('size: 8');
  view.type('size: 12');
  undo(view);
  view.arrives('size: 4');

  redo(view);

  expect(view.text()).toBe('size: 4');
});

test('undo outlasts changes to other lines', () => {
  const view = editor('a: 1\nb: 1\nc: 1');
  view.type('a: 1\nb: 22\nc: 1');
  view.arrives('a: 333\nb: 22\nc: 1');
  view.arrives('a: 333\nb: 22\nc: 4');

  undo(view);

  expect(view.text()).toBe('a: 333\nb: 1\nc: 4');
});
