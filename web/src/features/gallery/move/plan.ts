/** What a move would do, by the server's rules. */
import type { Rights } from '@/api/rights';

export interface Movable {
  id: string;
  name: string;
  collection: string;
  /** It has a parent or variants, which do not move with it. */
  hasKin: boolean;
}

/** Each collection, and whether its releases are reviewed. */
export type Reviews = [name: string, isReviewed: boolean][];

export interface Plan {
  /** Those that were asked for and still exist. */
  templates: Movable[];
  targets: string[];
  /** Empty until one is chosen. */
  target: string;
  moving: Movable[];
  /** The caller is no publisher where these are. */
  notPermitted: Movable[];
  /** These would leave review, which takes an admin. */
  keptInReview: Movable[];
  entersReview: boolean;
  leavesReview: boolean;
}

export function planMove(
  templates: Movable[],
  reviews: Reviews,
  chosen: string,
  { hasIn, hasEverywhere }: Rights,
): Plan {
  const isReviewed = new Map(reviews);
  const targets = [...isReviewed.keys()].filter(
    (name) => hasIn(name, 'publisher') && templates.some(({ collection }) => collection !== name),
  );
  const target = targets.includes(chosen) ? chosen : '';
  const elsewhere = target ? templates.filter(({ collection }) => collection !== target) : [];
  const isPermitted = ({ collection }: Movable): boolean => hasIn(collection, 'publisher');
  const entersReview = ({ collection }: Movable): boolean =>
    !isReviewed.get(collection) && !!isReviewed.get(target);
  const leavesReview = ({ collection }: Movable): boolean =>
    !!isReviewed.get(collection) && !isReviewed.get(target);
  const isKept = (template: Movable): boolean => leavesReview(template) && !hasEverywhere('admin');

  const permitted = elsewhere.filter(isPermitted);
  const moving = permitted.filter((template) => !isKept(template));
  return {
    templates,
    targets,
    target,
    moving,
    notPermitted: elsewhere.filter((template) => !isPermitted(template)),
    keptInReview: permitted.filter(isKept),
    entersReview: moving.some(entersReview),
    leavesReview: moving.some(leavesReview),
  };
}
