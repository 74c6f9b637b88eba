import { unlessGone } from '@/api/problem';
import { loadTemplate } from '@/api/templates';
import type { JointRelease } from '@/api/types';
import { mapInTurns } from '@/lib/inTurns';
import { endBefore, outlookOf, type Outlook } from './outlook';
import { loadTimeline } from './timelines';

/** By template, the end of the release to be replaced, as the operator saw it. */
export type SeenEnds = Record<string, string | undefined>;

/** A template whose release has to be confirmed. */
export interface Obstacle extends Outlook {
  template: string;
  name: string;
  revision: number;
  /** It would replace something else than the request says. */
  hasMoved: boolean;
  /** What it would replace has another end than was seen. The server does not look at that. */
  hasNewEnd: boolean;
}

/** Such an obstacle is listed first, so that hundreds of harmless ones do not hide it. */
function undoesWork({ replaces, revision, undoneBy, hasNewEnd }: Obstacle): boolean {
  return replaces === null || replaces > revision || undoneBy.length > 0 || hasNewEnd;
}

/**
 * The server names only the first obstacle, but `pending` settles every template's schedules. So
 * all are read again, and the operator answers one question with all of them in view.
 */
export async function findObstacles(
  request: JointRelease,
  seenEnds: SeenEnds,
): Promise<Obstacle[]> {
  const all = await mapInTurns(request.items, async ({ template, revision, replaces }) => {
    const current = await loadTemplate(template).catch(unlessGone);
    // The server refuses that one by name.
    if (!current) return [];
    const outlook = outlookOf(
      await loadTimeline(current),
      revision,
      request.publish_at,
      Date.now(),
    );
    return {
      ...outlook,
      template,
      name: current.name,
      revision,
      hasMoved: outlook.replaces !== replaces,
      hasNewEnd: endBefore(outlook) !== seenEnds[template],
    };
  });
  return all
    .flat()
    .filter(({ hasMoved, hasNewEnd, undoneBy }) => hasMoved || hasNewEnd || undoneBy.length > 0)
    .sort((a, b) => Number(undoesWork(b)) - Number(undoesWork(a)));
}

/** The same revisions, in place of what they would really replace. */
export function inSpiteOf(obstacles: Obstacle[], request: JointRelease): JointRelease {
  const items = request.items.map((item) => {
    const obstacle = obstacles.find(({ template }) => template === item.template);
    return obstacle ? { ...item, replaces: obstacle.replaces } : item;
  });
  return { ...request, items };
}
