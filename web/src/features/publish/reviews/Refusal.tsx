import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import type { ReviewRequest } from '@/api/types';
import { ErrorAlert } from '@/ui/states';
import { rivalOf } from './decisions';
import { waitingOf } from './request';
import { t } from './text';

/** For the refusals that only somebody else's action lifts, and that the page does not show. */
function explain(error: unknown, request: ReviewRequest): string | undefined {
  const [problem, waiting] = [problemOf(error), waitingOf(request)];
  const item = waiting.find(({ release }) => release.template === problem?.template) ?? waiting[0];
  if (!item) return;
  const rival = rivalOf(error, item.release);
  if (rival) return t.overtaken(item.name, rival.revision, rival.author);
  if (problem?.code === 'invalid_config') return t.outgrown(item.name, item.release.revision);
}

export function Refusal({ error, request }: { error: unknown; request: ReviewRequest }): ReactNode {
  const explanation = explain(error, request);
  if (!explanation) return <ErrorAlert error={error} />;
  return (
    <Alert color="orange" p="xs" title={t.cannotApprove} style={{ overflowWrap: 'anywhere' }}>
      {explanation}
    </Alert>
  );
}
