/** Works out which edits of a refused save are at fault, so that the others can still be saved. */
import type { FieldError } from '@/api/types';
import type { JsonObject } from '@/lib/json';
import { ancestors, child, contains, getAt } from '@/lib/pointer';

export interface Verdict {
  /** By the path of the edit. */
  errors: Map<string, FieldError>;
  /** If the culprit is not known yet: the parts of the save to try one by one. */
  trials: string[];
}

function placeOf({ path, rule, limit }: FieldError): string {
  return rule === 'required' ? child(path, String(limit)) : path;
}

/** The branches where `paths`, of which there are several, first part ways. */
function branchesOf(paths: string[], depth = 0): string[] {
  const branches = new Set(paths.map((path) => ancestors(path)[depth] ?? path));
  return branches.size > 1 ? [...branches] : branchesOf(paths, depth + 1);
}

/** `sent` are the paths of the edits, and `config` is what they were made to. */
export function blame(sent: string[], errors: FieldError[], config: JsonObject): Verdict {
  const direct = sent.flatMap((path) => {
    const error = errors.find((each) => contains(path, placeOf(each)));
    return error ? [[path, error] as const] : [];
  });
  const [error] = errors;
  // Any other error may go with these, and comes again if it does not.
  if (direct.length > 0 || !error) return { errors: new Map(direct), trials: [] };

  const inside = sent.filter((path) => contains(error.path, path));
  const suspects = inside.length > 0 ? inside : sent;
  // The first values of a new object stand or fall together.
  const isNewObject = inside.length > 0 && getAt(config, error.path) === undefined;
  return suspects.length === 1 || isNewObject
    ? { errors: new Map(suspects.map((path) => [path, error])), trials: [] }
    : { errors: new Map(), trials: branchesOf(suspects) };
}
