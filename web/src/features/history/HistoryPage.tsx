import type { ReactNode } from 'react';
import { previousOf, useRevision } from '@/api/revisions';
import { ChosenRevision, type Chosen } from '@/ui/ChosenRevision';
import { Pane, Stage } from '@/ui/Pane';
import { Comparison } from '@/ui/preview/Comparison';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { RevisionDetails } from './RevisionDetails';
import { RevisionList } from './RevisionList';
import { t } from './text';

function History({ revision, choose }: Chosen): ReactNode {
  const entry = useRevision(useWorkspace().template.id, revision);
  const previous = entry.data && previousOf(entry.data);
  return (
    <>
      <RevisionList revision={revision} choose={choose} />
      {entry.data ? (
        <Comparison
          before={previous ? { label: common.before, revision: previous } : undefined}
          after={{ label: previous ? common.after : t.created, revision: entry.data.revision }}
        />
      ) : (
        <Stage className="stage" />
      )}
      <Pane label={t.changes} edge="start" width={300}>
        <Loaded query={entry}>
          {(loaded) => <RevisionDetails entry={loaded} onWritten={choose} />}
        </Loaded>
      </Pane>
    </>
  );
}

export function HistoryPage(): ReactNode {
  return <ChosenRevision page={History} />;
}
