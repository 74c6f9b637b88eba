/** What the server has made of a config's linked colours. The UI itself resolves nothing. */
import { hexOf } from './color';
import type { JsonObject } from './json';
import { inMode, isLink, modeOf, stringsIn, withoutDark, type Mode } from './links';

/** The colour at each light path, in each mode. */
export type Shades = Record<Mode, ReadonlyMap<string, string>>;

export const NO_SHADES: Shades = { light: new Map(), dark: new Map() };

function forBothModes(make: (mode: Mode) => Map<string, string>): Shades {
  return { light: make('light'), dark: make('dark') };
}

export function shadesOf(resolved: JsonObject): Shades {
  return forBothModes((mode) => stringsIn(inMode(resolved, mode)));
}

/** Half a colour, as it is being typed, leaves it and all that is linked to it as they were. */
export function keepUnresolved(newest: Shades, earlier: Shades, config: JsonObject): Shades {
  return forBothModes((mode) => {
    const kept = new Map<string, string>();
    for (const path of stringsIn(inMode(config, mode)).keys()) {
      const shade = newest[mode].get(path) ?? earlier[mode].get(path);
      if (shade !== undefined) kept.set(path, shade);
    }
    return kept;
  });
}

/** The hex to show for the value of the field at `path`, which may be under `dark`. */
export function colorAt(shades: Shades, path: string, value: unknown): string | undefined {
  return hexOf(isLink(value) ? shades[modeOf(path)].get(withoutDark(path)) : value);
}

/** A field's colour or list of colours, with hex in place of each link that is resolved. */
export function withShades(shades: Shades, path: string, value: unknown): unknown {
  if (!Array.isArray(value)) return colorAt(shades, path, value) ?? value;
  return value.map((item, index) => withShades(shades, `${path}/${index}`, item));
}
