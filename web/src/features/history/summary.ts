import type { Revision } from '@/api/types';
import { leafChanges } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { inheritanceText, pathName } from '@/ui/inheritance';
import { fieldName } from '@/ui/workspace';
import { t } from './text';

/** What a revision did, in a line. Unless the caller `seesAll`, it may have a parent that is hidden. */
export function summarise(revision: Revision, schema: Schema, seesAll: boolean): string {
  const { source_revision: source, files_changed: files } = revision;
  const fields = revision.changes.flatMap(leafChanges);
  const [first] = fields;
  const edited =
    first && fields.length === 1 ? fieldName(schema, first.path) : t.changedFields(fields.length);
  switch (revision.kind) {
    case 'create':
      return revision.parent ? t.createdAsVariant : t.created;
    case 'rename':
      return revision.renamed ? t.renamed(revision.renamed.after) : t.gaveSlug(revision.slug ?? '');
    case 'restore':
      return t.restored(source ?? 0);
    case 'undo':
      return t.undid(source ?? 0);
    case 'upload':
      if (fields.length === 0) return t.uploaded(files);
      return files === 0 ? edited : t.uploadedAndChanged(files, fields.length);
    case 'delete_asset':
      return t.deletedFile;
    case 'parent_update':
      return revision.parent ? t.tookFromParent(revision.parent.revision) : t.tookFromHidden;
    case 'reset': {
      const [path = '', ...others] = revision.reset ?? [];
      return others.length === 0
        ? inheritanceText.reset(pathName(schema, path))
        : t.resetMany(others.length + 1);
    }
    case 'set_parent':
      return revision.parent ? t.adopted : seesAll ? t.detached : t.changedParent;
    case 'edit':
      return edited;
  }
}
