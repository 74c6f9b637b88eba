import { Alert, Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { defineText } from '@/lib/language';
import type { Chosen } from './ChosenRevision';
import { useOwnEdits } from './ownEdits';
import { useWorkspace } from './workspace';

const t = defineText({
  unsaved: [
    'You have unsaved changes, which are not part of this.',
    '你有未保存的修改，它们不包含在本次操作中。',
  ],
  newer: [
    (n: number) => `Revision ${n} is newer, and is not part of this.`,
    (n) => `已有更新的版本 ${n}，它不包含在本次操作中。`,
  ],
  review: ['Review it', '改为审阅它'],
});

/** The work on the open template that acting on `revision` would leave out. */
export function LeftOut({ revision, choose }: Chosen): ReactNode {
  const newest = useWorkspace().template.revision;
  return (
    <>
      {useOwnEdits().status === 'unsaved' && (
        <Alert p="xs" color="orange">
          {t.unsaved}
        </Alert>
      )}
      {newest > revision && (
        <Alert p="xs" color="orange">
          {t.newer(newest)}{' '}
          <Anchor
            component="button"
            type="button"
            inherit
            c="inherit"
            fw={600}
            underline="always"
            onClick={() => choose(newest)}
          >
            {t.review}
          </Anchor>
        </Alert>
      )}
    </>
  );
}
