/**
 * Tells an upload's conflicts with colleagues from those with its author's earlier uploads. The
 * server merges an export against the revision that it records, so a folder that is dropped twice
 * meets what it brought the first time.
 */
import type { Conflict, Job, Revision } from '@/api/types';
import { contains } from '@/lib/pointer';

/** Conflicts from any further revisions pass for a colleague's, which can only raise a question. */
const MAX_REVISIONS = 50;

type Upload = Pick<Job, 'id' | 'author_id'>;
type Entry = Pick<Revision, 'revision' | 'author_id' | 'job' | 'changes'>;

export function isByAuthor({ changed_by_id }: Conflict, { author_id }: Upload): boolean {
  return author_id !== null && changed_by_id === author_id;
}

/** The revisions that `withColleagues` needs. */
export function ownRevisionsIn(conflicts: Conflict[], upload: Upload): number[] {
  const own = conflicts.filter((conflict) => isByAuthor(conflict, upload));
  return [...new Set(own.flatMap(({ changed_in }) => changed_in ?? []))].slice(0, MAX_REVISIONS);
}

export function withColleagues(conflicts: Conflict[], upload: Upload, own: Entry[]): Conflict[] {
  // Jobs' ids rise with time, and a later upload must not give way to this one.
  const earlier = own.filter(
    ({ author_id, job }) => author_id === upload.author_id && job && job < upload.id,
  );
  return conflicts.filter(({ kind, path, changed_in }) => {
    const entry = earlier.find(({ revision }) => revision === changed_in);
    if (!entry) return true;
    // A change inside an object leaves the rest of it, which may be a colleague's.
    return kind !== 'file' && !entry.changes.some((change) => contains(change.path, path));
  });
}
