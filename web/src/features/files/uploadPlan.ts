/**
 * The server takes one base for a batch, but the operator has seen each file at a time of its own.
 * So a batch is compared with what they saw here, and then sent against the newest revision.
 */
import { api, loadPages } from '@/api/client';
import { previousOf } from '@/api/revisions';
import { isBy } from '@/api/session';
import { loadAssets, loadDiff, loadTemplate } from '@/api/templates';
import type { Batch } from '@/api/transfers';
import type { Caller, Conflict, Revision, Template } from '@/api/types';
import { asObject, equal } from '@/lib/json';
import { stringifyJson } from '@/lib/jsonText';
import { place } from '@/lib/pointer';
import { readConfig } from '@/ui/configText';
import type { Side } from '@/ui/ConflictValues';
import { contentsOf, type Incoming } from './contents';
import { isThemeFile } from './layout';
import { fileConflicts, rebaseConfig, type Rebased, type State } from './unseen';

/** An own revision beyond these passes for a colleague's, which can only raise a question. */
const MAX_REVISION_PAGES = 4;

export interface UploadPlan {
  /** Against the newest revision, and otherwise as it was dropped. */
  batch: Batch;
  conflicts: Conflict[];
  /** The batch to send if that side wins the conflicts. Absent if nothing is left of it. */
  resolve: (side: Side) => Promise<Batch | undefined>;
}

function asItIs(batch: Batch): UploadPlan {
  return { batch, conflicts: [], resolve: () => Promise.resolve(batch) };
}

async function stateOf(template: Template): Promise<State> {
  const assets = await loadAssets(template);
  return {
    config: asObject(template.config),
    files: new Map(assets.map(({ path, sha256 }) => [path, sha256])),
  };
}

/** Oldest first. */
async function ownRevisionsSince(
  { id, revision: opened }: Template,
  me: Caller,
): Promise<Revision[]> {
  const recent = await loadPages(
    MAX_REVISION_PAGES,
    (cursor) =>
      api.GET('/templates/{id}/revisions', {
        params: { path: { id }, query: { cursor, limit: 250 } },
      }),
    ({ revision }) => revision <= opened,
  );
  return recent.filter((entry) => entry.revision > opened && isBy(me, entry)).reverse();
}

async function seenState(opened: Template, head: Template, me: Caller): Promise<State> {
  const [{ config, files }, since] = await Promise.all([
    stateOf(opened),
    ownRevisionsSince(opened, me),
  ]);
  const own = since.filter(({ revision }) => revision <= head.revision);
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

async function rebaseTheme(theme: Incoming, seen: State, now: State): Promise<Rebased> {
  const { config } = readConfig(await (await theme.read()).text());
  if (!config) throw new Error('Only the server can read this theme.json, or say why not.');
  return rebaseConfig(config, seen, now);
}

/** `opened` is the template as the page opened on it. Throws if the batch cannot be compared. */
export async function planUpload(
  dropped: Batch,
  opened: Template,
  me: Caller,
): Promise<UploadPlan> {
  const head = await loadTemplate(opened.id);
  const batch = { ...dropped, base: head.revision };
  if (head.revision === opened.revision) return asItIs(batch);
  const [seen, now] = await Promise.all([seenState(opened, head, me), stateOf(head)]);
  const isConfigSeen = equal(seen.config, now.config);
  if (isConfigSeen && equal(Object.fromEntries(seen.files), Object.fromEntries(now.files)))
    return asItIs(batch);

  const contents = await contentsOf(batch);
  const theme = contents.find(({ path }) => isThemeFile(path));
  const rebased = theme && !isConfigSeen ? await rebaseTheme(theme, seen, now) : undefined;
  const binds = !theme && head.schema === 'chat-room';
  const conflictsOf = ({ path }: Incoming): Conflict[] => fileConflicts(path, binds, seen, now);

  const resolve = async (side: Side): Promise<Batch | undefined> => {
    const kept = contents.filter((file) => side === 'yours' || conflictsOf(file).length === 0);
    if (!rebased && kept.length === contents.length) return batch;
    const content = [];
    for (const each of kept) {
      const file =
        rebased && each === theme
          ? new Blob([stringifyJson(rebased.config[side])])
          : await each.read();
      content.push({ path: each.path, file });
    }
    return content.length > 0 ? { ...batch, content } : undefined;
  };
  return {
    batch,
    conflicts: [...(rebased?.conflicts ?? []), ...contents.flatMap(conflictsOf)],
    resolve,
  };
}
