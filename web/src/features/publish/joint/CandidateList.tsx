import { Checkbox, Group, Switch } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { common } from '@/ui/text';
import { CandidateRow } from './CandidateRow';
import classes from './joint.module.css';
import { t } from './text';
import type { JointRelease, Line } from './useJointRelease';

/** With warnings on no more templates than this, their findings are shown unasked. */
const MAX_UNFOLDED = 5;

function hasWarning({ candidate, pastEnd, undoneBy }: Line): boolean {
  return candidate.findings !== 0 || !!candidate.behind || !!pastEnd || undoneBy.length > 0;
}

export function CandidateList({ lines, proposal, include }: JointRelease): ReactNode {
  const [onlyFlagged, setOnlyFlagged] = useState(false);
  const flagged = lines.filter(hasWarning);
  const canFilter = flagged.length > 0 && flagged.length < lines.length;
  const [count, typedEnd] = [proposal.items.length, proposal.typed.end];
  const isAll = count === lines.length;
  return (
    <section aria-label={common.templates} className="panel">
      <Group justify="space-between" gap="xs" px="md" py="sm">
        <Checkbox
          label={t.included(count, lines.length)}
          checked={isAll}
          indeterminate={count > 0 && !isAll}
          onChange={() =>
            include(
              lines.map(({ candidate }) => candidate.id),
              !isAll,
            )
          }
        />
        {canFilter && (
          <Switch
            label={t.onlyFlagged(flagged.length)}
            checked={onlyFlagged}
            onChange={() => setOnlyFlagged(!onlyFlagged)}
          />
        )}
      </Group>
      <ul className={classes.rows}>
        {(canFilter && onlyFlagged ? flagged : lines).map(({ undoneBy, ...line }) => (
          <CandidateRow
            key={line.candidate.id}
            {...line}
            end={typedEnd === undefined ? 'keeps' : typedEnd ? 'sets' : 'removes'}
            isUndone={undoneBy.length > 0}
            unfolded={flagged.length <= MAX_UNFOLDED}
            include={include}
          />
        ))}
      </ul>
    </section>
  );
}
