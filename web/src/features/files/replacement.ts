import { isChatRoom } from '@/api/templates';
import type { Batch } from '@/api/transfers';
import type { Template } from '@/api/types';
import { THEME_FILE, themeFile } from './contents';

/** The batch that gives a file new content, and changes no field. */
export function replacement(shown: Template, path: string, file: Blob): Batch {
  const content = [{ path, file }];
  // The server binds files by name unless a config comes along. The base's own changes nothing.
  if (isChatRoom(shown)) content.push({ path: THEME_FILE, file: themeFile(shown.config) });
  return { templateId: shown.id, base: shown.revision, content, exactPaths: true, replaces: path };
}
