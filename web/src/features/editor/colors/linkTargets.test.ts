import { expect, test } from 'vitest';
import type { JsonObject } from '@/lib/json';
import { Schema } from '@/lib/schema';
import { shadesOf } from '@/lib/shades';
import chatRoom from '../../../../../config/chat-room.schema.json';
import { linkChoices } from './linkTargets';

function choices(config: JsonObject, path: string) {
  const colors = { root: new Schema(chatRoom), config, shades: shadesOf(config) };
  const { targets, mayBeAuto } = linkChoices(colors, path);
  return [...(mayBeAuto ? ['auto'] : []), ...targets.map(({ reference }) => reference)];
}

test('only colours are offered, with tokens last, and auto only for a text', () => {
  const config = {
    tokens: { brand: { red: '#F00' } },
    typography: { family: 'red' },
    colors: { accent: '#00F', names: { 'a.b': '#111' } },
  };
  expect(choices(config, '/header/text')).toEqual([
    'auto',
    '{colors.accent}',
    '{tokens.brand.red}',
  ]);
  expect(choices(config, '/colors/accent')).toEqual(['{tokens.brand.red}']);
});

test('nothing that leads back is offered, however long the way', () => {
  const chain = Array.from({ length: 5000 }, (_, n) => [`t${n + 1}`, `{tokens.t${n}}`] as const);
  const tokens = { free: '#111', t0: '{colors.accent}', ...Object.fromEntries(chain) };
  expect(choices({ tokens }, '/colors/accent')).toEqual(['{tokens.free}']);
});

test('a cycle in dark mode counts, unless the field has its own value there', () => {
  const colors = { accent: '#00F', link: '#111' };
  const dark = { link: '{colors.accent}' };
  expect(choices({ colors, dark: { colors: dark } }, '/colors/accent')).toEqual([]);
  const own = { colors, dark: { colors: { ...dark, accent: '#FFF' } } };
  expect(choices(own, '/colors/accent')).toEqual(['{colors.link}']);
  expect(choices(own, '/dark/colors/accent')).toEqual([]);
});

test('an automatic text follows its fill, and the background where that shows through', () => {
  const header = (background: string) => ({ header: { background, text: 'auto' } });
  expect(choices(header('#FFF'), '/header/background')).toEqual([]);
  expect(choices(header('#FFF'), '/background/color')).toContain('{header.text}');
  expect(choices(header('#FFFFFF80'), '/background/color')).not.toContain('{header.text}');
  expect(choices(header('{header.text}'), '/header/text')).toEqual([]);
});
