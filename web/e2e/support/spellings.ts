/** Ways to write a colour, right and wrong. */
import { COLOR_NAMES } from '@/lib/colorWords';
import { seeded } from './random';

const linesOf = (text: string) => text.trim().split(/\s*[|\n]\s*/);

export const COLORS = [
  ...COLOR_NAMES,
  ' \tRed\n',
  ...linesOf(`
    #0008 | #aBcD | RebeccaPurple | RGB(1,2,3) | rgba(229, 57, 53, .5) | rgb(10%, 20%, 30%, 40%)
    rgba(1 2 3) | rgb(300 -4 50% / 120%) | rgb(1 2 3/.5) | rgb(1-2-3) | rgb(10%20%30%) | rgb(1e2 +2.5E1 .5)
    rgb(none 2 3 / none) | rgb(1e39 0 0) | hsl(120, 150%, 30%) | hsla(-30deg, 50%, 50%, 50%)
    hsl(32 115 52) | hsl(0.3turn 40 60) | hsl(2rad 40% 60%) | hsl(100grad -40% 60%) | hwb(120 -20% 30%) | hwb(120 150% 50%)
    lab(50% 40 -30) | lch(50 130 20) | oklab(0.6 -25% 0.1) | oklch(63.7% 0.237 25.331) | oklch(70% 0.4 145)
    oklch(1 0.3 30) | color(display-p3 1 0 0) | color(display-p3 0.3 0.5 0.7 / 30%) | color(srgb 2 -1 50%)
    color(rec2020 0.5 0.4 0.2) | color(a98-rgb 0.5 0.4 0.2) | color(prophoto-rgb 0.5 0.4 0.2)
    color(xyz 0.3 0.3 0.3) | color(xyz-d50 0.2 0.3 0.1) | color(srgb-linear 0.5 0.4 0.2)
    color-mix(in oklab, #E53935 20%, transparent) | color-mix(red, blue) | color-mix(in oklch, white, blue)
    color-mix(in srgb, 20% red, blue 20%) | color-mix(in hsl longer hue, tan, teal 30%)
    color-mix(in lch decreasing hue, tan, #00808080) | color-mix(in srgb, rgb(none 0 0), red)
    rgb(calc(255 / 2) calc((1 + 2) * 10) 0) | hsl(calc(10deg + 0.5turn) 50% 50%) | rgb(calc(0 / 0) 0 0)
    rgb(from teal b g r / 50%) | oklch(from #E53935 calc(l - 0.1) c calc(h + 180))
    hsl(from tan h calc(s * 2) l) | color(from #0088 xyz x y z / calc(alpha / 2))
  `),
];

/** Browsers drop these too. */
export const MISTAKES = [
  '',
  '\u00a0red',
  ...linesOf(`
    abc | E53935 | #12 | #12345 | #GGG | bleu | red blue | red; | hsv(0 100% 100%) | hwba(0 0% 0%) | rgb (1 2 3)
    rgb(1 2) | rgb(1 2 3 4) | rgb(1, 2 3) | rgb(1, 2%, 3) | rgb(1, 2, 3 / 4) | rgb(1, 2, 3,) | rgb(none, 2, 3)
    rgb(1. 2 3) | rgb(NaN 0 0) | rgb(inf 0 0) | rgb(1px 2 3) | rgb(1 2 3)) | rgb((1) 2 3) | rgb(r g b) | rgb（1，2，3）
    hsl(120, 50, 50) | hsl(10% 50% 50%) | lab(50, 0, 0) | color(1 0 0) | color(hsl 1 0 0) | rgb(calc(1+2) 0 0)
    rgb(calc(1 + 2%) 0 0) | rgb(from red r, g, b) | rgb(from red h s l) | color-mix(in rgb, red, blue)
    color-mix(in srgb, red 120%, blue) | color-mix(in srgb longer hue, red, blue) | blac\u212a
  `),
];

/** Browsers take these, and the server does not. */
export const UNSUPPORTED = linesOf(`
  currentcolor | Canvas | ButtonFace | inherit | var(--brand) | light-dark(white, black) | r\\65 d | red/**/
  color-mix(in srgb, currentcolor, red) | rgb(1 2 3 | rgb(min(1, 2) 0 0) | rgb(${' '.repeat(256)}1 2 3)
`);

/** Colours with one piece of their text lost, added or replaced. */
export function mistyped(count: number) {
  const random = seeded(13);
  const functions = COLORS.filter((color) => color.includes('('));
  const pieces = () => functions[random(functions.length)]!.match(/[a-z][\w-]*|[\d.]+|./gi)!;
  return Array.from({ length: count }, () => {
    const [own, other] = [pieces(), pieces()];
    const added = other.slice(random(other.length)).slice(0, random(2));
    return own.toSpliced(random(own.length), random(2), ...added).join('');
  });
}
