import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import { FieldErrorList } from '@/ui/FieldErrorList';
import { describeError } from '@/ui/problemText';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { noteText, type FileNote } from './fileRules';

const MAX_FILES = 200;

interface FileListProps<T> {
  files: T[];
  describe: (file: T) => ReactNode;
}

export function FileList<T extends { path: string }>({
  files,
  describe,
}: FileListProps<T>): ReactNode {
  if (files.length === 0) return null;
  return (
    <ul>
      {files.slice(0, MAX_FILES).map((file, index) => (
        <li key={index}>
          <b>{file.path}</b>: {describe(file)}
        </li>
      ))}
      {files.length > MAX_FILES && <li>{common.andMore(files.length - MAX_FILES)}</li>}
    </ul>
  );
}

export function FileNotes({ notes }: { notes: FileNote[] }): ReactNode {
  return <FileList files={notes} describe={noteText} />;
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
