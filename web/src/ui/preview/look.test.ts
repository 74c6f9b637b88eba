import { expect, test } from 'vitest';
import { Look } from './look';

test('dark mode overrides value by value', () => {
  const config = { colors: { text: '#111', link: '#00F' }, dark: { colors: { text: '#EEE' } } };
  const [light, dark] = [new Look(config, 'light'), new Look(config, 'dark')];
  expect([light.palette('text'), dark.palette('text'), dark.palette('link')]).toEqual([
    '#111',
    '#EEE',
    '#00F',
  ]);
});

test('what is not a colour never reaches a style', () => {
  const bad = 'url(/elsewhere)';
  const config = {
    colors: { surface: '#ABC' },
    background: { color: bad, gradient: { colors: ['#000', bad, '#FFF'], angle: bad } },
  };
  const look = new Look(config, 'light');
  expect(look.color('/background/color', 'surface')).toBe('#ABC');
  expect(look.gradient).toBe('linear-gradient(180deg, #000,#FFF)');
});

test('a font family stays a name', () => {
  const look = new Look({ typography: { family: `'Noto Sans', x"}\\，Serif;` } }, 'light');
  expect(look.font('/typography/family', 'sans-serif')).toBe(
    '"Noto Sans", "x\\22 }\\5c ", Serif, sans-serif',
  );
});
