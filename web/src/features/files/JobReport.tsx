import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRevision } from '@/api/revisions';
import type { Job } from '@/api/types';
import { leafChanges } from '@/lib/pointer';
import { common } from '@/ui/text';
import { fieldLink, fieldName, useWorkspace } from '@/ui/workspace';
import { FileList, FileNotes } from './FileNotes';
import classes from './files.module.css';
import { t } from './text';
import { warningText } from './warningRules';

/** A longer list is folded, unless it tells of something that may have gone wrong. */
const FEW = 5;

/** A job that finds nothing to change succeeds too, and names a revision that is not its own. */
function Outcome({ job, revision }: { job: Job; revision: number }): ReactNode {
  const entry = useRevision(job.template, revision).data;
  if (!entry) return null;
  if (entry.job !== job.id)
    return (
      <Text inherit fw={600}>
        {t.nothingChanged}
      </Text>
    );
  const fields = entry.changes.flatMap(leafChanges).length;
  return (
    <div>
      {common.fileCount(entry.files_changed)} ·{' '}
      <Anchor inherit underline="always" component={Link} to={`../history?revision=${revision}`}>
        {common.revision(revision)}
      </Anchor>{' '}
      · {t.fieldsSet(fields)}
    </div>
  );
}

/** What a job did with its files. */
export function JobReport({ job }: { job: Job }): ReactNode {
  const { schema } = useWorkspace();
  const { revision, warnings, bound, skipped } = job;
  const linkTo = ({ field }: { field: string }): ReactNode => (
    <Anchor inherit underline="always" component={Link} to={fieldLink(job.template, field)}>
      {fieldName(schema, field)}
    </Anchor>
  );
  return (
    <>
      {revision && <Outcome job={job} revision={revision} />}
      {warnings.length > 0 && (
        <details open className={classes.warnings}>
          <summary>{t.warnings(warnings.length)}</summary>
          <FileList
            files={warnings}
            describe={({ rule, message }) => warningText[rule] ?? message}
          />
        </details>
      )}
      {bound.length > 0 && (
        <details open={bound.length <= FEW}>
          <summary>{t.bound(bound.length)}</summary>
          <FileList files={bound} describe={linkTo} />
        </details>
      )}
      {skipped.length > 0 && (
        // A file that was meant to land and did not must not hide.
        <details open={skipped.some(({ rule }) => rule === 'outdated')}>
          <summary>{t.skipped(job.files_skipped)}</summary>
          <FileNotes notes={skipped.map((file) => ({ ...file, message: file.reason }))} />
        </details>
      )}
    </>
  );
}
