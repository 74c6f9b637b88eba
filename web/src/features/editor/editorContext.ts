import { createContext, use } from 'react';
import type { JsonObject } from '@/lib/json';
import type { Autosaver, SaverState } from './draft/autosaver';
import type { Clash } from './draft/draft';
import type { Inheritance } from './inheritance/useInheritance';

export interface Editor extends SaverState, Inheritance {
  saver: Autosaver;
  /** The config as the inputs show it. */
  values: JsonObject;
  clashes: Clash[];
  showClashes: () => void;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = use(EditorContext);
  if (!editor) throw new Error('No template is being edited.');
  return editor;
}
