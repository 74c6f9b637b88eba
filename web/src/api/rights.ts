/** What the person who is signed in may do. The server decides; this only chooses what to offer. */
import { useSession } from './session';
import type { Caller, Role } from './types';

/** What a grant can give. Each has the rights of those before it. */
export const RANKS = ['viewer', 'editor', 'publisher', 'admin'] as const;

export type Rank = (typeof RANKS)[number];

export interface Rights {
  /** For a template, by the higher of the role and the grant on its collection. */
  hasIn: (collection: string, needed: Rank) => boolean;
  /** For what belongs to no collection, such as rooms and users. No grant gives that. */
  hasEverywhere: (needed: Rank) => boolean;
  /** Whether there is any collection in which it is so. */
  hasSomewhere: (needed: Rank) => boolean;
}

function reaches(role: Role | undefined, needed: Rank): boolean {
  return RANKS.findIndex((rank) => rank === role) >= RANKS.indexOf(needed);
}

export function rightsOf(holder?: Pick<Caller, 'role' | 'grants'> | null): Rights {
  const grants = new Map(Object.entries(holder?.grants ?? {}));
  const hasEverywhere = (needed: Rank): boolean => reaches(holder?.role, needed);
  return {
    hasEverywhere,
    hasIn: (collection, needed) => hasEverywhere(needed) || reaches(grants.get(collection), needed),
    hasSomewhere: (needed) =>
      hasEverywhere(needed) || [...grants.values()].some((grant) => reaches(grant, needed)),
  };
}

export function useRights(): Rights {
  return rightsOf(useSession().data);
}
