/** Makes a batch that ended in conflicts agree with the colleague there, so that the rest can land. */
import { ApiError } from '@/api/problem';
import { assetUrl, type AssetSource } from '@/api/templates';
import type { Conflict, Job } from '@/api/types';
import { equal } from '@/lib/json';
import { getAt, place } from '@/lib/pointer';
import { assetPathOf } from '@/lib/values';
import { locate, readTheme, THEME_FILE, withConfig, type Incoming } from './contents';

async function download(source: AssetSource, path: string): Promise<Blob> {
  const response = await fetch(assetUrl(source, path));
  if (!response.ok) throw ApiError.fromBody(await response.json());
  return response.blob();
}

async function withTheirValues(
  contents: Incoming[],
  conflicts: Conflict[],
): Promise<Incoming[] | undefined> {
  const theme = locate(contents, THEME_FILE);
  const config = theme && (await readTheme(theme));
  if (!config || !conflicts.every(({ path, yours }) => equal(getAt(config, path), yours)))
    return undefined;
  // What is as in the base is no change, so theirs stays.
  const unchanged = conflicts.map(({ path, base }) => ({ path, value: base }));
  return withConfig(contents, theme, place(config, unchanged));
}

/** Throws if a conflict cannot be traced to a file of the batch. */
export async function giveWay(contents: Incoming[], job: Job, seen: number): Promise<Incoming[]> {
  const conflicts = job.error?.conflicts ?? [];
  const ofFields = conflicts.filter(({ kind }) => kind === 'config');
  const agreed = ofFields.length > 0 ? await withTheirValues(contents, ofFields) : contents;
  const skipped = new Set(job.skipped.map(({ path }) => path));
  const taken = contents.filter(({ path }) => !skipped.has(path));
  const sentAs = (path = ''): string => {
    const file = locate(taken, path);
    if (!file) throw new Error(`The batch has no ${path}.`);
    return file.path;
  };

  // Without a theme.json, a field is contested by the file that would be bound to it.
  const leftOut = new Set(agreed ? [] : ofFields.map(({ yours }) => sentAs(assetPathOf(yours))));
  // Their content takes a file's place, since the files' names decide how the batch is laid out.
  const source = { id: job.template, assets_revision: seen };
  const readers = new Map<string, Incoming['read']>();
  for (const { path, theirs } of conflicts.filter(({ kind }) => kind === 'file')) {
    if (theirs) readers.set(sentAs(path), () => download(source, path));
    else leftOut.add(sentAs(path));
  }
  return (agreed ?? contents)
    .filter(({ path }) => !leftOut.has(path))
    .map(({ path, read }) => ({ path, read: readers.get(path) ?? read }));
}
