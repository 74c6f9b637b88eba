/** How far the operator's own typing has got, for the pages that must not leave it out. */
import { createContext, use } from 'react';

export interface OwnEdits {
  status: 'saved' | 'saving' | 'unsaved';
  /** The newest that the editor knows of, which has everything that it has saved. */
  revision: number;
}

export const OwnEditsContext = createContext<OwnEdits>({ status: 'saved', revision: 0 });

export function useOwnEdits(): OwnEdits {
  return use(OwnEditsContext);
}
