/**
 * Chooses an upload's base. The operator has seen the template as the Files page opened on it, and
 * their own changes since. The server takes one revision, and finds the conflicts itself.
 */
import { loadRecentRevisions, previousOf } from '@/api/revisions';
import { isBy } from '@/api/session';
import { loadAssets, loadDiff, loadTemplate } from '@/api/templates';
import type { Batch } from '@/api/transfers';
import type { Caller, Revision, Template } from '@/api/types';
import { asObject, equal } from '@/lib/json';
import { place } from '@/lib/pointer';
import { folderOf } from '@/lib/values';
import {
  contentsOf,
  EXPORT_RECORD,
  locate,
  readTheme,
  repack,
  THEME_FILE,
  withConfig,
  type Incoming,
} from './contents';
import {
  mayBindUnseen,
  mayReplaceUnseen,
  maySetUnseenTokens,
  rebaseConfig,
  type State,
} from './unseen';

async function stateOf(template: Template): Promise<State> {
  const assets = await loadAssets(template);
  return {
    config: asObject(template.config),
    files: new Map(assets.map(({ path, sha256 }) => [path, sha256])),
  };
}

/** Oldest first. One that is too far back passes for a colleague's, which can only raise a question. */
async function ownRevisionsSince(
  { id, revision: opened }: Template,
  me: Caller,
): Promise<Revision[]> {
  const recent = await loadRecentRevisions(id, opened);
  return recent.filter((entry) => entry.revision > opened && isBy(me, entry)).reverse();
}

async function seenState(opened: Template, own: Revision[]): Promise<State> {
  const { config, files } = await stateOf(opened);
  const withFiles = own.filter(({ files_changed }) => files_changed > 0);
  const diffs = await Promise.all(
    withFiles.map((entry) =>
      loadDiff(opened.id, previousOf(entry) ?? entry.revision, entry.revision),
    ),
  );
  for (const { path, after } of diffs.flatMap((diff) => diff.files)) {
    if (after) files.set(path, after.sha256);
    else files.delete(path);
  }
  const changes = own
    .flatMap(({ changes }) => changes)
    .map(({ path, after }) => ({ path, value: after }));
  return { config: place(config, changes), files };
}

/** One that is deeper, or has visible files outside its folder, may be just another file. */
function isSurelyConfig(theme: Incoming, contents: Incoming[], { exactPaths }: Batch): boolean {
  const folder = exactPaths ? '' : folderOf(theme.path);
  const belongs = ({ path }: Incoming): boolean => path.startsWith(folder) || /(^|\/)\./.test(path);
  return folderOf(theme.path) === folder && contents.every(belongs);
}

/** The batch on the newest revision, if it is sure to overwrite nothing unseen there. */
async function onNewest(
  dropped: Batch,
  opened: Template,
  own: Revision[],
): Promise<Batch | undefined> {
  const head = await loadTemplate(opened.id);
  const batch = { ...dropped, base: head.revision };
  const [seen, now, contents] = await Promise.all([
    seenState(opened, own),
    stateOf(head),
    contentsOf(batch),
  ]);
  const paths = contents.map(({ path }) => path);
  if (locate(contents, EXPORT_RECORD) || mayReplaceUnseen(paths, seen, now)) return undefined;
  if (equal(seen.config, now.config)) return batch;
  if (maySetUnseenTokens(paths, seen, now)) return undefined;

  const theme = locate(contents, THEME_FILE);
  if (!theme) return mayBindUnseen(paths, seen, now) ? undefined : batch;
  const config =
    isSurelyConfig(theme, contents, batch) && rebaseConfig(await readTheme(theme), seen, now);
  return config ? repack(batch, withConfig(contents, theme, config)) : undefined;
}

/** `opened` is the template as the page opened on it. An older base is always safe, so this never fails. */
export async function planUpload(
  dropped: Omit<Batch, 'templateId' | 'base'>,
  opened: Template,
  me: Caller,
): Promise<Batch> {
  const own = await ownRevisionsSince(opened, me).catch(() => []);
  // The last revision before a colleague's.
  const base = own.reduce(
    (last, entry) => (previousOf(entry) === last ? entry.revision : last),
    opened.revision,
  );
  const batch = { ...dropped, templateId: opened.id, base };
  if (own.every(({ revision }) => revision <= base)) return batch;
  // On that base, one's own later changes would pass for a colleague's.
  return (await onNewest(batch, opened, own).catch(() => undefined)) ?? batch;
}
