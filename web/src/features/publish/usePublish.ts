import { useState } from 'react';
import { api } from '@/api/client';
import { problemOf } from '@/api/problem';
import { loadSchedules } from '@/api/releases';
import { refreshTemplate } from '@/api/templates';
import type { NewRelease, Release } from '@/api/types';
import { useOnce } from '@/api/useOnce';
import { equal } from '@/lib/json';
import { ChangedMeanwhile } from '@/ui/useShownFacts';
import { useWorkspace } from '@/ui/workspace';
import { replacedBy } from './replaces';

/** Why the server wants a release confirmed. */
export interface Obstacle {
  request: NewRelease;
  /** What it would really replace. */
  replaces: number | null;
  /** Schedules of older revisions, which would undo it. */
  scheduled: Release[];
}

interface Publisher {
  /** Ends with the release made, or with an `obstacle`. */
  publish: (request: NewRelease) => Promise<void>;
  obstacle: Obstacle | undefined;
  /** Publishes in spite of the obstacle, unless that is no longer the one that was shown. */
  overcome: (shown: Obstacle, pending: NewRelease['pending']) => Promise<void>;
  giveUp: () => void;
}

export function usePublish(onPublished: () => void): Publisher {
  const { id, live_revision: live } = useWorkspace().template;
  const [liveAtOpening] = useState(live);
  const [obstacle, setObstacle] = useState<Obstacle>();
  const once = useOnce();

  const attempt = async (request: NewRelease): Promise<Obstacle | undefined> => {
    try {
      const params = { path: { id } };
      await once(request, (headers) =>
        api.POST('/templates/{id}/releases', { params, headers, body: request }),
      );
      onPublished();
    } catch (error) {
      const problem = problemOf(error);
      if (problem?.code !== 'release_conflict') throw error;
      return {
        request,
        replaces: problem.live_revision ?? null,
        scheduled: problem.scheduled ?? [],
      };
    } finally {
      await refreshTemplate(id, 'head', 'releases');
    }
  };

  const publish = async (request: NewRelease): Promise<void> => {
    const schedules = request.publish_at ? await loadSchedules(id) : [];
    const replaces = replacedBy(request, { live, liveAtOpening, schedules });
    setObstacle(await attempt({ ...request, replaces }));
  };

  const overcome: Publisher['overcome'] = async (shown, pending) => {
    const request = { ...shown.request, replaces: shown.replaces };
    // Without `pending` the server lists the schedules again, so none is decided on unseen.
    let met = await attempt(request);
    if (met?.replaces === shown.replaces && equal(met.scheduled, shown.scheduled)) {
      met = await attempt({ ...request, pending });
    }
    if (!met) return;
    setObstacle({ ...met, request: shown.request });
    throw new ChangedMeanwhile();
  };

  return { publish, obstacle, overcome, giveUp: () => setObstacle(undefined) };
}
