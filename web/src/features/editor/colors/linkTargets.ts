/** What a colour field may be linked to without leading back to itself. */
import { hexOf } from '@/lib/color';
import type { JsonObject } from '@/lib/json';
import {
  DARK,
  inMode,
  isAuto,
  modeOf,
  referenceTo,
  stringsIn,
  targetOf,
  withoutDark,
  type Mode,
} from '@/lib/links';
import { ancestors, child, contains } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import type { Shades } from '@/lib/shades';

export interface Colors {
  root: Schema;
  config: JsonObject;
  shades: Shades;
}

export interface LinkTarget {
  path: string;
  reference: string;
  /** What is written there, in the mode of the field that is being linked. */
  value: string;
}

const isBackdrop = (path: string): boolean =>
  path === '/background/color' || contains('/background/gradient/colors', path);

/** The colours of one mode, and which of them would follow the one at `field`. */
class Dependencies {
  readonly values: Map<string, string>;
  readonly followers: Set<string>;
  readonly #root: Schema;
  readonly #shades: Shades[Mode];

  constructor({ root, config, shades }: Colors, mode: Mode, field: string) {
    const strings = [...stringsIn(inMode(config, mode))];
    this.values = new Map(strings.filter(([path]) => root.atPath(path).takesCssColor));
    // Whatever it holds now, it is about to be set.
    this.values.set(field, '');
    this.#root = root;
    this.#shades = shades[mode];

    const readers = new Map<string, string[]>();
    for (const [path, value] of this.values) {
      const target = targetOf(value);
      for (const source of target ? [withoutDark(target)] : isAuto(value) ? this.under(path) : []) {
        if (!readers.has(source)) readers.set(source, []);
        readers.get(source)?.push(path);
      }
    }
    this.followers = new Set([field]);
    for (const path of this.followers) readers.get(path)?.forEach((it) => this.followers.add(it));
  }

  /** What `auto` reads for a text: its fill, and the room's background if that shows through. */
  under(text: string): string[] {
    const parent = ancestors(text).at(-1) ?? '';
    const fills = (this.#root.atPath(text).fills ?? []).map((fill) =>
      fill.startsWith('/') ? fill : child(parent, fill),
    );
    const fill = fills.find((path) => this.values.has(path));
    const hex = fill && hexOf(this.#shades.get(fill));
    const isOpaque = !!hex && !/^#.{6}(?!ff)..$/i.test(hex);
    const backdrop = isOpaque ? [] : [...this.values.keys()].filter(isBackdrop);
    return fill ? [fill, ...backdrop] : backdrop;
  }
}

/** The theme's own colours come before its tokens, of which there may be many. */
export function linkChoices(
  colors: Colors,
  path: string,
): { targets: LinkTarget[]; mayBeAuto: boolean } {
  const field = withoutDark(path);
  const own = new Dependencies(colors, modeOf(path), field);
  // A light value applies in dark mode too, unless that has one of its own.
  const isInherited = path === field && !stringsIn(colors.config.dark, DARK).has(DARK + field);
  const modes = isInherited ? [own, new Dependencies(colors, 'dark', field)] : [own];

  const targets = [...own.values].flatMap(([path, value]) => {
    const reference = referenceTo(path);
    const isCycle = modes.some(({ followers }) => followers.has(path));
    return reference && !isCycle ? [{ path, reference, value }] : [];
  });
  const rank = ({ path }: LinkTarget): number => Number(contains('/tokens', path));
  return {
    targets: targets.sort((one, other) => rank(one) - rank(other)),
    mayBeAuto:
      colors.root.atPath(path).fills !== undefined &&
      !modes.some((mode) => mode.under(field).some((fill) => mode.followers.has(fill))),
  };
}
