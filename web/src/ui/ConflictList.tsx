import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Conflict } from '@/api/types';
import { ASSET_PREFIX } from '@/lib/values';
import { ConflictValues } from './ConflictValues';
import { common } from './text';
import { TimeAgo } from './TimeAgo';
import { useSides } from './useResolvedValues';
import { ValueView } from './ValueView';
import { fieldName, useWorkspace } from './workspace';

const MAX_CONFLICTS = 50;

interface BylineProps {
  author?: string | null;
  revision?: number | null;
  at?: string | null;
}

export function Byline({ author, revision, at }: BylineProps): ReactNode {
  if (!author || !revision || !at) return null;
  return (
    <>
      {author} · {common.revision(revision)} · <TimeAgo time={at} />
    </>
  );
}

interface ConflictListProps {
  conflicts: Conflict[];
  /** The revision at which each side's files can be seen, for the sides that have one. */
  revisions: { base?: number; theirs?: number; yours?: number };
  /** Shows your side of a file that is in no revision. */
  yourFile?: (path: string) => ReactNode;
}

/** The conflicts for which the server refused an upload, an undo or a restore. */
export function ConflictList({ conflicts, revisions, yourFile }: ConflictListProps): ReactNode {
  const { template, schema } = useWorkspace();
  const sides = useSides(conflicts.filter(({ kind }) => kind === 'config'));
  const view = (conflict: Conflict, side: keyof typeof revisions): ReactNode => {
    const revision = revisions[side];
    const source = { id: template.id, assets_revision: revision ?? template.assets_revision };
    const value = conflict[side];
    if (conflict.kind !== 'file' || typeof value !== 'string') {
      const resolved = sides[side](conflict.path, value);
      return <ValueView large value={value} resolved={resolved} source={source} />;
    }
    if (revision) return <ValueView large value={ASSET_PREFIX + conflict.path} source={source} />;
    const picture = side === 'yours' && yourFile?.(conflict.path);
    return (
      picture || (
        <Text size="xs" c="dimmed">
          {side === 'yours' ? common.unsentFile : common.earlierFile}
        </Text>
      )
    );
  };
  const nameOf = ({ kind, path }: Conflict): string => {
    if (kind === 'config') return fieldName(schema, path);
    return kind === 'file' ? `${common.files} › ${path}` : common.name;
  };

  return (
    <Stack>
      {conflicts.slice(0, MAX_CONFLICTS).map((each) => (
        <ConflictValues
          key={each.kind + each.path}
          name={nameOf(each)}
          byline={
            <Byline author={each.changed_by} revision={each.changed_in} at={each.changed_at} />
          }
          values={{
            base: view(each, 'base'),
            theirs: view(each, 'theirs'),
            yours: view(each, 'yours'),
          }}
        />
      ))}
      {conflicts.length > MAX_CONFLICTS && (
        <Text size="sm" c="dimmed">
          {common.andMore(conflicts.length - MAX_CONFLICTS)}
        </Text>
      )}
    </Stack>
  );
}
