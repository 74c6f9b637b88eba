import { useState } from 'react';
import { AUTO, DARK, isLink, modeOf } from '@/lib/links';
import { getAt, type Placed } from '@/lib/pointer';
import { matcher } from '@/lib/search';
import { colorAt } from '@/lib/shades';
import { fieldName } from '@/ui/workspace';
import { t } from '../text';
import type { LiveColors } from './colorsContext';
import { linkChoices, type Colors } from './linkTargets';

const MAX_SHOWN = 50;

export interface LinkOption {
  value: string;
  label: string;
  hint?: string;
  color?: string;
  /** Other fields that it sets. */
  others?: Placed[];
}

/** Dark mode keeps its colour too, where the link gave it another. */
function unlinking({ root, config, shades }: Colors, path: string, link: unknown): LinkOption[] {
  const color = colorAt(shades, path, link);
  if (!isLink(link) || !color) return [];
  const twin = DARK + path;
  const dark = colorAt(shades, twin, link);
  // An item of a list has no twin of its own.
  const hasTwin = modeOf(path) === 'light' && getAt(config, path) !== undefined;
  const isFollowed = hasTwin && root.atPath(twin).takesCssColor && !getAt(config, twin);
  const others = isFollowed && dark && dark !== color ? [{ path: twin, value: dark }] : [];
  const hint = others.length > 0 && dark ? t.keepsBoth(color, dark) : t.keeps(color);
  return [{ value: color, label: t.unlink, hint, color, others }];
}

/** What the menu of the colour at `path` offers for a search, and how many more match. */
export function useLinkOptions(
  colors: LiveColors,
  path: string,
  value: unknown,
  search: string,
): { options: LinkOption[]; omitted: number } {
  // As they were when it opened, so that a colleague's save moves no row from under the cursor.
  const [{ targets, mayBeAuto }] = useState(() => {
    const choices = linkChoices(colors, path);
    const named = choices.targets.map((it) => ({ ...it, label: fieldName(colors.root, it.path) }));
    return { ...choices, targets: named };
  });
  const matches = matcher(search);
  const found = targets.filter(({ label, reference }) => matches(`${label} ${reference}`));
  const actions = [
    // It writes the resolved colour into the theme, so an earlier answer will not do.
    ...(colors.isCurrent ? unlinking(colors, path, value) : []),
    ...(mayBeAuto ? [{ value: AUTO, label: t.auto, hint: t.autoHint }] : []),
  ];
  const prefix = modeOf(path) === 'dark' ? DARK : '';
  const links = found.slice(0, MAX_SHOWN).map((target) => ({
    value: target.reference,
    label: target.label,
    color: colorAt(colors.shades, prefix + target.path, target.value),
  }));
  return {
    options: [...actions.filter((it) => matches(`${it.label} ${it.value}`)), ...links],
    omitted: found.length - links.length,
  };
}
