/** Reading all that a joint release shows. It is read once, so nothing moves under the operator. */
import { queryClient } from '@/api/client';
import { unlessGone } from '@/api/problem';
import type { Rights } from '@/api/rights';
import { loadTemplate } from '@/api/templates';
import type { TemplateSummary } from '@/api/types';
import { loadVariants } from '@/api/variants';
import { mapInTurns } from '@/lib/inTurns';
import type { Selected } from '@/ui/selection';
import { checksQuery } from '../checksQuery';
import { loadReviewRule } from '../needsReview';
import type { Timeline } from '../outlook';
import { loadTimeline } from '../timelines';

export type Source = { parent: string } | { selected: Selected };

export interface Candidate extends Pick<
  TemplateSummary,
  'id' | 'name' | 'revision' | 'schema' | 'parent' | 'variants'
> {
  timeline: Timeline;
  /** How many. Checks only advise, so a template whose checks failed can still be released. */
  findings: number | undefined;
  /** The parent's newest revision, if the variant follows an older one. */
  behind: number | undefined;
  /** One such makes the whole release wait. */
  needsReview: boolean;
}

export interface Candidates {
  items: Candidate[];
  /** What was selected, and has since been removed. */
  gone: Selected;
  /** The names of those in a collection where the caller may not publish. */
  notPermitted: string[];
}

async function loadFamily(id: string): Promise<TemplateSummary[]> {
  const parent = await loadTemplate(id);
  return [parent, ...(await loadVariants(parent.id))];
}

function countFindings({ id, revision }: TemplateSummary): Promise<number | undefined> {
  return queryClient.fetchQuery({ ...checksQuery(id, revision), staleTime: 0 }).then(
    ({ findings, omitted }) => findings.length + omitted,
    () => undefined,
  );
}

export async function loadCandidates(
  source: Source,
  { hasIn }: Rights,
  signal: AbortSignal,
  onProgress: (done: number, all: number) => void,
): Promise<Candidates> {
  const family = 'parent' in source ? await loadFamily(source.parent) : [];
  const selected = 'selected' in source ? source.selected : {};
  const ids = [...family.map(({ id }) => id), ...Object.keys(selected)];
  // Many variants share a parent, which may be a candidate too.
  const heads = new Map<string, Promise<TemplateSummary | undefined>>(
    family.map((template) => [template.id, Promise.resolve(template)]),
  );
  const headOf = (id: string): Promise<TemplateSummary | undefined> => {
    const head = heads.get(id) ?? loadTemplate(id).catch(unlessGone);
    heads.set(id, head);
    return head;
  };

  const reviewRule = await loadReviewRule();
  const gone: Selected = {};
  const notPermitted: string[] = [];
  let done = 0;
  const items = await mapInTurns(ids, async (id): Promise<Candidate[]> => {
    signal.throwIfAborted();
    onProgress(done++, ids.length);
    const template = await headOf(id);
    if (template && !hasIn(template.collection, 'publisher')) {
      notPermitted.push(template.name);
      return [];
    }
    const timeline = template && (await loadTimeline(template).catch(unlessGone));
    if (!template || !timeline) {
      gone[id] = template?.name ?? selected[id] ?? id;
      return [];
    }
    const { name, revision, schema, parent, variants } = template;
    const newest = parent ? (await headOf(parent.id))?.revision : undefined;
    const behind = parent && newest && newest > parent.revision ? newest : undefined;
    const findings = await countFindings(template);
    const needsReview = await reviewRule(template, revision);
    return [
      { id, name, revision, schema, parent, variants, timeline, findings, behind, needsReview },
    ];
  });
  return { items: items.flat(), gone, notPermitted };
}
