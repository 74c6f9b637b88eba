import type { Batch } from '@/api/transfers';
import type { Template } from '@/api/types';
import { stringifyJson } from '@/lib/jsonText';
import { getAt } from '@/lib/pointer';
import { ASSET_PREFIX } from '@/lib/values';
import { slotOf, THEME_FILE } from './layout';

/** The batch that gives a file new content, and changes no field. */
export function replacement(shown: Template, path: string, file: Blob): Batch {
  const content = [{ path, file }];
  const slot = shown.schema === 'chat-room' ? slotOf(path) : undefined;
  // The server binds files by name unless a config comes along. The base's own changes nothing.
  if (slot && getAt(shown.config, slot) !== ASSET_PREFIX + path) {
    content.push({ path: THEME_FILE, file: new Blob([stringifyJson(shown.config)]) });
  }
  return { templateId: shown.id, base: shown.revision, content };
}
