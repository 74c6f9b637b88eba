import { createContext } from 'react';
import type { Resolution } from '@/api/resolve';
import type { Colors } from './linkTargets';

/** The config that the preview shows. Absent where colours cannot be linked. */
export const ColorsContext = createContext<(Colors & { resolution: Resolution }) | undefined>(
  undefined,
);
