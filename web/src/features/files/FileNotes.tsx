import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import { FieldErrorList } from '@/ui/FieldErrorList';
import { describeError } from '@/ui/problemText';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { noteText, type FileNote } from './fileRules';

const MAX_NOTES = 200;

export function FileNotes({ notes }: { notes: FileNote[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <ul>
      {notes.slice(0, MAX_NOTES).map((note, index) => (
        <li key={index}>
          <b>{note.path}</b>: {noteText(note)}
        </li>
      ))}
      {notes.length > MAX_NOTES && <li>{common.andMore(notes.length - MAX_NOTES)}</li>}
    </ul>
  );
}

/** Why a batch was refused, file by file where the server says. */
export function UploadError({ error }: { error: unknown }): ReactNode {
  const problem = problemOf(error);
  const { schema } = useWorkspace();
  const notes = problem?.files ?? [];
  const isItemised = [notes, problem?.errors, problem?.conflicts].some((list) => list?.length);
  const { title, message } = describeError(error);
  return (
    <>
      <Text inherit fw={600} c="var(--mantine-color-error)">
        {title}
      </Text>
      {!isItemised && message}
      <FileNotes notes={notes} />
      <FieldErrorList error={error} schema={schema} />
    </>
  );
}
