import { createContext } from 'react';
import type { Resolution } from '@/api/resolve';
import type { Colors } from './linkTargets';

export interface LiveColors extends Colors {
  resolution: Resolution;
  /** Whether the server has answered for this very config. */
  isCurrent: boolean;
}

/** The config that the preview shows. Absent where colours cannot be linked. */
export const ColorsContext = createContext<LiveColors | undefined>(undefined);
