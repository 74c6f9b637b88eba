/** The open template, as every one of its tabs sees it. */
import { createContext, use } from 'react';
import type { Person, Template } from '@/api/types';
import type { Schema } from '@/lib/schema';
import { schemaText } from './schemaText';
import { common } from './text';

export interface Workspace {
  template: Template;
  schema: Schema;
  /** The others who have it open. */
  colleagues: Person[];
  /** False for a viewer, and during somebody else's hold. */
  canEdit: boolean;
  /** It went to the trash, or out of the caller's reach, after it was opened. */
  trashed: boolean;
  /** How many times the event stream has connected. */
  connections: number;
}

export const WorkspaceContext = createContext<Workspace | null>(null);

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('No template is open.');
  return workspace;
}

export function stepNames(schema: Schema, path: string): string[] {
  return schema.trail(path).map(({ key, title }) => (title ? schemaText(title) : key));
}

/** Such as "Bubbles › Incoming › Text". */
export function fieldName(schema: Schema, path: string): string {
  return stepNames(schema, path).join(' › ') || common.wholeConfig;
}

/** The address that opens the editor with the cursor in a field. */
export function fieldLink(templateId: string, path: string): string {
  return `/templates/${templateId}?${new URLSearchParams({ field: path })}`;
}

export function fieldHistoryLink(templateId: string, path: string): string {
  return `/templates/${templateId}/history?${new URLSearchParams({ field: path })}`;
}
