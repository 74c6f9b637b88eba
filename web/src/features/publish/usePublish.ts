/** Making a release, of one template or of many. */
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { isPassing, problemOf } from '@/api/problem';
import { refreshReleases } from '@/api/releases';
import type { JointRelease } from '@/api/types';
import { useOnce, type KeyHeader } from '@/api/useOnce';
import { equal } from '@/lib/json';
import { ChangedMeanwhile } from '@/ui/useShownFacts';
import { skipsReview } from './needsReview';
import { findObstacles, inSpiteOf, type Obstacle, type SeenEnds } from './obstacles';
import { faultOf, termsOf, type Fault, type TypedTerms } from './terms';

/** A release as the form shows it. */
export interface Proposal {
  items: JointRelease['items'];
  typed: TypedTerms;
  /** Of the releases that it replaces, where those are still to come. */
  keptEnds: string[];
  seenEnds: SeenEnds;
  needsReview: boolean;
}

/** What the operator asked for, and what they had in view then. */
interface Asked {
  request: JointRelease;
  seenEnds: SeenEnds;
  needsReview?: boolean;
}

/** A request that something is in the way of, for the operator to confirm. */
export interface Question extends Asked {
  obstacles: Obstacle[];
}

export interface Publisher {
  submit: () => void;
  isPending: boolean;
  needsReview: boolean;
  /** It was about to be sent for review, and was not, since it would have gone live with none. */
  wasStopped: boolean;
  fault: Fault | undefined;
  error: unknown;
  /** It may have been made. Submitting again sends the very same request, under its key. */
  isUnanswered: boolean;
  question: Question | undefined;
  /** Publishes in spite of the obstacles, unless they are no longer the ones that were shown. */
  overcome: (shown: Question, pending: JointRelease['pending']) => Promise<void>;
  /** Puts the question or the refusal away. */
  giveUp: () => void;
}

type Send = (request: JointRelease, headers: KeyHeader) => Promise<void>;

export function usePublish(proposal: Proposal, send: Send): Publisher {
  const { items, typed, keptEnds, seenEnds } = proposal;
  // Without what it replaces, which the release itself changes if it was made.
  const wish = { typed, revisions: items.map(({ template, revision }) => [template, revision]) };
  const [lost, setLost] = useState<{ wish: unknown; request: JointRelease }>();
  const unanswered = lost && equal(lost.wish, wish) ? lost.request : undefined;
  const [question, setQuestion] = useState<Question>();
  const [checked, setChecked] = useState<{ typed: TypedTerms; fault: Fault | undefined }>();
  // The revisions that turned out to need no review, whatever the form had read.
  const [unreviewed, setUnreviewed] = useState<unknown>();
  const isLifted = equal(unreviewed, wish.revisions);
  const needsReview = proposal.needsReview && !isLifted;
  const once = useOnce();

  /** Answers with the obstacles, if it met any. */
  const attempt = async (asked: Asked, request = asked.request): Promise<Obstacle[]> => {
    if (asked.needsReview && !equal(request, unanswered) && (await skipsReview(request))) {
      setUnreviewed(wish.revisions);
      return [];
    }
    try {
      await once(request, (headers) => send(request, headers));
      setLost(undefined);
      setUnreviewed(undefined);
      return [];
    } catch (error) {
      setLost(isPassing(error) ? { wish, request } : undefined);
      const isConflict = problemOf(error)?.code === 'release_conflict';
      const obstacles = isConflict ? await findObstacles(asked.request, asked.seenEnds) : [];
      if (obstacles.length === 0) throw error;
      return obstacles;
    } finally {
      await refreshReleases(request.items.map(({ template }) => template));
    }
  };

  const { mutate, reset, isPending, error } = useMutation({
    mutationFn: async (asked: Asked) => {
      // A repeat is not checked, since it may itself have changed the ends.
      const isRepeat = asked.request === unanswered;
      const found = isRepeat ? [] : await findObstacles(asked.request, asked.seenEnds);
      const obstacles = found.some(({ hasNewEnd }) => hasNewEnd) ? found : await attempt(asked);
      if (obstacles.length > 0) setQuestion({ ...asked, obstacles });
    },
  });

  const submit = (): void => {
    if (isPending) return;
    const fault = unanswered ? undefined : faultOf(typed, keptEnds, Date.now());
    setChecked({ typed, fault });
    if (fault) reset();
    else mutate({ request: unanswered ?? { items, ...termsOf(typed) }, seenEnds, needsReview });
  };

  const overcome: Publisher['overcome'] = async (shown, pending) => {
    const request = { ...inSpiteOf(shown.obstacles, shown.request), pending };
    let obstacles = equal(request, unanswered)
      ? shown.obstacles
      : await findObstacles(shown.request, shown.seenEnds);
    if (obstacles.length === 0) obstacles = await attempt(shown);
    else if (equal(obstacles, shown.obstacles)) obstacles = await attempt(shown, request);
    if (obstacles.length === 0) return;
    setQuestion({ ...shown, obstacles });
    throw new ChangedMeanwhile();
  };

  return {
    submit,
    isPending,
    needsReview,
    wasStopped: isLifted && !isPending && !error && !unanswered,
    fault: checked?.typed === typed ? checked.fault : undefined,
    error,
    isUnanswered: !!unanswered,
    question,
    overcome,
    giveUp: () => {
      setQuestion(undefined);
      reset();
    },
  };
}
