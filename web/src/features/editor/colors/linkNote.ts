import { isAuto, modeOf, targetOf, withoutDark } from '@/lib/links';
import { colorAt } from '@/lib/shades';
import { common } from '@/ui/text';
import { fieldName } from '@/ui/workspace';
import { t } from '../text';
import type { LiveColors } from './colorsContext';

/** Says what the linked colour at `path` follows, and what it comes to. Nothing for any other. */
export function linkNote(
  { root, shades, resolution }: LiveColors,
  path: string,
  value: unknown,
): string | undefined {
  const target = targetOf(value);
  if (!target && !isAuto(value)) return undefined;
  const source = target ? fieldName(root, target) : t.auto;
  const color = colorAt(shades, path, value);
  if (!color || resolution.hasFailed) return source;
  // The preview keeps the last colour of a link that leads nowhere.
  const isDangling =
    target && !shades[modeOf(target) === 'dark' ? 'dark' : modeOf(path)].has(withoutDark(target));
  return `${source} · ${isDangling ? common.notSet : color}`;
}
