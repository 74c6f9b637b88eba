import { notifications } from '@mantine/notifications';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { problemOf } from '@/api/problem';
import { useOnce } from '@/api/useOnce';
import { resetPaths } from '@/api/variants';
import type { Schema } from '@/lib/schema';
import { namedErrorText } from '@/ui/fieldErrors';
import { notifyError } from '@/ui/states';
import { useWorkspace } from '@/ui/workspace';
import { Obstructed } from '../draft/autosaver';
import { headOf } from '../draft/draft';
import { useEditor } from '../editorContext';
import { t } from '../text';

function notifyRefusal(error: Error, schema: Schema): void {
  const [invalid] = problemOf(error)?.errors ?? [];
  const message =
    error instanceof Obstructed
      ? t[error.obstacle]
      : invalid && `${namedErrorText(schema, invalid)} ${t.resetOthersFirst}`;
  if (message) notifications.show({ title: t.notReset, message, color: 'red', autoClose: 10_000 });
  else notifyError(error);
}

/** Makes fields follow the parent again, once what was typed in them is safe in the history. */
export function useReset(): UseMutationResult<void, Error, string[]> {
  const { template, schema } = useWorkspace();
  const { saver } = useEditor();
  const once = useOnce();
  return useMutation({
    mutationFn: (paths) =>
      saver.replaceValues(paths, (base) =>
        once([base, paths], (key) => resetPaths(template.id, base, paths, key)).then(headOf),
      ),
    onError: (error) => notifyRefusal(error, schema),
  });
}
