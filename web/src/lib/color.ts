/** CSS colours, as the server takes and delivers them. The browser does the arithmetic. */
import { COLOR_WORDS } from './colorWords';
import { isObject } from './json';

const LONGEST = 256;
const MAX_REMEMBERED = 2000;

const remembered = new Map<string, string | undefined>();

/** `#RGB`, `#RRGGBB` or `#RRGGBBAA`. */
export function isHex(text: string): boolean {
  return /^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.test(text);
}

/** The server takes no comment, escape or open bracket, and nothing that depends on a page. */
function isPlain(text: string): boolean {
  if (text.length > LONGEST || /[^\w\t\n\f\r #%()*+,./-]|\/\*/.test(text)) return false;
  const tokens = text.toLowerCase().match(/#\w+|\d+(e[+-]?\d+)?|[a-z_][\w-]*/g) ?? [];
  const isKnown = (token: string): boolean => /^[#\d]/.test(token) || COLOR_WORDS.has(token);
  const isClosed = text.split('(').length === text.split(')').length;
  return isClosed && tokens.every(isKnown);
}

function computeHex(color: string): string | undefined {
  if (!CSS.supports('color', color)) return undefined;
  const probe = document.body.appendChild(document.createElement('span'));
  probe.hidden = true;
  probe.style.forcedColorAdjust = 'none';
  probe.style.color = color;
  probe.style.color = `color(from ${getComputedStyle(probe).color} srgb r g b / alpha)`;
  const channels =
    getComputedStyle(probe)
      .color.match(/[^ /)]+/g)
      ?.slice(1) ?? [];
  probe.remove();
  // It is clipped to sRGB, and a half is rounded up.
  const byte = (channel: string): number =>
    new Uint8ClampedArray([255 * Number(channel) + 1e-3])[0]!;
  const digits = channels.map((channel) => byte(channel).toString(16).padStart(2, '0'));
  return `#${digits.join('').toUpperCase()}`.replace(/^(#.{6})FF$/, '$1');
}

/** What apps get for a value, if it is a colour. Only this goes into a style. */
export function hexOf(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (isHex(value)) return value;
  if (!isPlain(value)) return undefined;
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (!remembered.has(value)) remembered.set(value, computeHex(value));
  return remembered.get(value);
}

/** Those of a list's items that are colours. */
export function hexesOf(list: unknown): string[] {
  return Array.isArray(list) ? list.flatMap((item) => hexOf(item) ?? []) : [];
}

/** The distinct colours anywhere in a document, in order of appearance. */
export function colorsIn(value: unknown): string[] {
  const hex = hexOf(value);
  if (hex) return [hex.toUpperCase()];
  const inside = isObject(value) || Array.isArray(value) ? Object.values(value) : [];
  return [...new Set(inside.flatMap(colorsIn))];
}
