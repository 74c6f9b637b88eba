/** Turns a chat-room config into values that are safe in a style, whatever was typed. */
import { hexesOf, hexOf } from '@/lib/color';
import { asObject, isObject, keysOfBoth, member, type JsonObject } from '@/lib/json';
import { numberOf } from '@/lib/numbers';
import { getAt } from '@/lib/pointer';
import { assetPathOf } from '@/lib/values';

export type Mode = 'light' | 'dark';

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

function overlay(under: unknown, over: unknown): unknown {
  if (!isObject(under) || !isObject(over)) return over ?? under;
  const keys = keysOfBoth(under, over);
  return Object.fromEntries(
    keys.map((key) => [key, overlay(member(under, key), member(over, key))]),
  );
}

export function cssString(text: string): string {
  return `"${text.replace(/["\\\n\r\f]/g, (mark) => `\\${mark.charCodeAt(0).toString(16)} `)}"`;
}

export class Look {
  readonly #config: unknown;

  constructor(config: JsonObject, mode: Mode) {
    this.#config = mode === 'dark' ? overlay(config, asObject(config.dark)) : config;
  }

  palette(key: PaletteKey): string {
    return hexOf(getAt(this.#config, `/colors/${key}`)) ?? DEFAULT_COLORS[key];
  }

  color(path: string, fallback: PaletteKey): string {
    return hexOf(getAt(this.#config, path)) ?? this.palette(fallback);
  }

  nameColor(sender: number): string {
    const colors = hexesOf(Object.values(asObject(getAt(this.#config, '/colors/names'))));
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
    const colors = hexesOf(getAt(this.#config, '/background/gradient/colors'));
    const angle = this.number('/background/gradient/angle', 180);
    return colors.length > 1 ? `linear-gradient(${angle}deg, ${colors.join()})` : undefined;
  }

  get fit(): 'cover' | 'contain' | 'tile' {
    const value = getAt(this.#config, '/background/fit');
    return value === 'contain' || value === 'tile' ? value : 'cover';
  }
}
