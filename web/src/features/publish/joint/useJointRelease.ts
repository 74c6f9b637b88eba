import { useState } from 'react';
import { useLocation } from 'react-router';
import { api, body } from '@/api/client';
import type { Release } from '@/api/types';
import { Store, useStore } from '@/lib/store';
import { useNow } from '@/ui/TimeAgo';
import { endBefore, outlookOf, type Outlook } from '../outlook';
import { BLANK_TERMS, termsOf, type TypedTerms } from '../terms';
import { usePublish, type Proposal, type Publisher } from '../usePublish';
import type { Candidate } from './candidates';

export interface Line extends Outlook {
  candidate: Candidate;
  isIncluded: boolean;
  /** How many of its variants are not in the release. */
  absentVariants: number;
}

export interface JointRelease {
  lines: Line[];
  proposal: Proposal;
  publisher: Publisher;
  type: (typed: TypedTerms) => void;
  include: (ids: string[], isIncluded: boolean) => void;
}

interface Choices {
  /** The entry in the browser's history at which they were made. */
  at?: string;
  typed: TypedTerms;
  leftOut: ReadonlySet<string>;
}

const NO_CHOICES: Choices = { typed: BLANK_TERMS, leftOut: new Set() };
/** Outside React, so that Back from a look at one template finds the form as it was left. */
const lastChoices = new Store(NO_CHOICES);

function useChoices(): Choices & Pick<JointRelease, 'type' | 'include'> {
  const at = useLocation().key;
  const here = (choices: Choices): Choices => (choices.at === at ? choices : NO_CHOICES);
  const [actions] = useState((): Pick<JointRelease, 'type' | 'include'> => ({
    type: (typed) => lastChoices.set({ ...here(lastChoices.get()), at, typed }),
    include: (ids, isIncluded) => {
      const choices = here(lastChoices.get());
      const leftOut = new Set(choices.leftOut);
      ids.forEach((id) => (isIncluded ? leftOut.delete(id) : leftOut.add(id)));
      lastChoices.set({ ...choices, at, leftOut });
    },
  }));
  return { ...here(useStore(lastChoices)), ...actions };
}

export function useJointRelease(
  candidates: Candidate[],
  onMade: (releases: Release[]) => void,
): JointRelease {
  const { typed, leftOut, type, include } = useChoices();
  const [start, now] = [termsOf(typed).publish_at, useNow()];
  const parents = candidates.flatMap(({ id, parent }) =>
    parent && !leftOut.has(id) ? [parent.id] : [],
  );
  const lines = candidates.map((candidate) => ({
    ...outlookOf(candidate.timeline, candidate.revision, start, now),
    candidate,
    isIncluded: !leftOut.has(candidate.id),
    absentVariants: candidate.variants - parents.filter((id) => id === candidate.id).length,
  }));
  const included = lines.filter(({ isIncluded }) => isIncluded);
  const proposal = {
    items: included.map(({ candidate: { id, revision }, replaces }) => ({
      template: id,
      revision,
      replaces,
    })),
    typed,
    keptEnds: included.flatMap(({ keptEnd }) => keptEnd ?? []),
    seenEnds: Object.fromEntries(included.map((line) => [line.candidate.id, endBefore(line)])),
    needsReview: included.some(({ candidate }) => candidate.needsReview),
  };
  const publisher = usePublish(proposal, async (request, headers) => {
    onMade((await body(api.POST('/releases', { headers, body: request }))).items);
    lastChoices.set(NO_CHOICES);
  });
  return { lines, proposal, publisher, type, include };
}
