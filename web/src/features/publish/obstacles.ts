import { loadTemplate } from '@/api/templates';
import type { JointRelease } from '@/api/types';
import { outlookOf, type Outlook } from './outlook';
import { loadTimeline, mapInTurns } from './timelines';

/** A template whose release has to be confirmed. */
export interface Obstacle extends Outlook {
  template: string;
  name: string;
  revision: number;
  /** It would replace something else than the request says. */
  hasMoved: boolean;
}

/** Such an obstacle is listed first, so that hundreds of harmless ones do not hide it. */
function undoesWork({ replaces, revision, undoneBy }: Obstacle): boolean {
  return replaces === null || replaces > revision || undoneBy.length > 0;
}

/**
 * The server names only the first obstacle, but `pending` settles every template's schedules. So
 * all are read again, and the operator answers one question with all of them in view.
 */
export async function findObstacles(request: JointRelease): Promise<Obstacle[]> {
  const all = await mapInTurns(request.items, async ({ template, revision, replaces }) => {
    const current = await loadTemplate(template);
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
    };
  });
  return all
    .filter(({ hasMoved, undoneBy }) => hasMoved || undoneBy.length > 0)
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
