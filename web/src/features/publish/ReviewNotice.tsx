import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Release } from '@/api/types';
import { ReviewLink, STATE_COLORS, Verdict } from './standing';
import { t } from './text';

/** What became of a revision that was sent for review, unless it was approved or called off. */
export function ReviewNotice({ release }: { release: Release }): ReactNode {
  const { state, revision } = release;
  if (state !== 'in_review' && state !== 'rejected' && state !== 'expired') return null;
  return (
    <Alert role="status" p="xs" color={STATE_COLORS[state]}>
      {state === 'in_review' ? <div>{t.waits(revision)}</div> : <Verdict release={release} />}
      <ReviewLink release={release} />
    </Alert>
  );
}
