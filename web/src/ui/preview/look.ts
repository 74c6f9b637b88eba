/** Turns a chat-room config into values that are safe in a style, whatever was typed. */
import { hexOf } from '@/lib/color';
import { isObject, type JsonObject } from '@/lib/json';
import { inMode, type Mode } from '@/lib/links';
import { numberOf } from '@/lib/numbers';
import { child, getAt } from '@/lib/pointer';
import { NO_SHADES, type Shades } from '@/lib/shades';
import { assetPathOf } from '@/lib/values';

const DEFAULT_COLORS = {
  accent: '#2B5FE3',
  on_accent: '#FFFFFF',
  surface: '#FFFFFF',
  text: '#182033',
  text_muted: '#5B657C',
  link: '#1F55D6',
  danger: '#B91C2C',
  mention: '#7235D0',
};

export type PaletteKey = keyof typeof DEFAULT_COLORS;

const GENERIC_FONTS =
  /^(serif|sans-serif|monospace|cursive|fantasy|math|emoji|system-ui|ui-[a-z-]+|-apple-system)$/i;
/** One name of a list, as the stylesheet reads it. A separator between quotes is part of it. */
const FONT = /\s*(["'“”‘’][^"'“”‘’]*["'“”‘’])?[^,，、;；]*/g;

export function cssString(text: string): string {
  return `"${text.replace(/["\\\n\r\f]/g, (mark) => `\\${mark.charCodeAt(0).toString(16)} `)}"`;
}

export class Look {
  readonly #config: JsonObject;
  readonly #shades: Shades[Mode];

  constructor(config: JsonObject, mode: Mode, shades = NO_SHADES) {
    this.#config = inMode(config, mode);
    this.#shades = shades[mode];
  }

  /** A plain colour shows at once. Any other text has the shade that the server last gave it. */
  #hexAt(path: string, value = getAt(this.#config, path)): string | undefined {
    return value === undefined ? undefined : (hexOf(value) ?? hexOf(this.#shades.get(path)));
  }

  #hexesIn(path: string): string[] {
    const values = getAt(this.#config, path);
    const entries = isObject(values) || Array.isArray(values) ? Object.entries(values) : [];
    return entries.flatMap(([key, value]) => this.#hexAt(child(path, key), value) ?? []);
  }

  palette(key: PaletteKey): string {
    return this.#hexAt(`/colors/${key}`) ?? DEFAULT_COLORS[key];
  }

  color(path: string, fallback: PaletteKey): string {
    return this.#hexAt(path) ?? this.palette(fallback);
  }

  nameColor(sender: number): string {
    const colors = this.#hexesIn('/colors/names');
    return colors[sender % colors.length] ?? this.palette('accent');
  }

  number(path: string, fallback: number): number {
    return numberOf(getAt(this.#config, path)) ?? fallback;
  }

  asset(path: string): string | undefined {
    return assetPathOf(getAt(this.#config, path));
  }

  /** A list of families, each of which stays a name. */
  font(path: string, fallback: string): string {
    const value = getAt(this.#config, path);
    const names = typeof value === 'string' ? (value.match(FONT) ?? []) : [];
    const families = names
      .map((name) => name.trim().replace(/^["'“”‘’]+|(?<!["'“”‘’])["'“”‘’]+$/g, ''))
      .filter((name) => name !== '')
      .map((name) => (GENERIC_FONTS.test(name) ? name : cssString(name)));
    return [...families, fallback].join(', ');
  }

  get gradient(): string | undefined {
    const colors = this.#hexesIn('/background/gradient/colors');
    const angle = this.number('/background/gradient/angle', 180);
    return colors.length > 1 ? `linear-gradient(${angle}deg, ${colors.join()})` : undefined;
  }

  get fit(): 'cover' | 'contain' | 'tile' {
    const value = getAt(this.#config, '/background/fit');
    return value === 'contain' || value === 'tile' ? value : 'cover';
  }
}
