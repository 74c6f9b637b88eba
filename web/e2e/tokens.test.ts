/** What Style Dictionary builds from a theme's design tokens, with the manual's config. */
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { TestTemplate } from './support/template';

const config = {
  tokens: { brand: { $root: 'tomato', red: '#E53935' }, 'brand-red': '#111', 品牌: '#222' },
  colors: {
    accent: '{tokens.brand.red}',
    on_accent: 'auto',
    names: { Ann: '#333', ann: '#444', 'a.b': '#555' },
  },
  background: { gradient: { colors: ['#00000080', 'white'], angle: 45 } },
  bubbles: { outgoing: { radius: 18 } },
  typography: { family: 'Noto Sans, serif', size: 15.5 },
  dark: { tokens: { brand: { red: 'navy' } }, bubbles: { outgoing: { radius: 4 } } },
};

test('Style Dictionary builds Android and iOS resources, light and dark', async ({ server }) => {
  const template = await TestTemplate.create(server, { name: 'A', schema: 'chat-room', config });
  await template.publish(1);
  const tokens = await (await fetch(`${server.url}/themes/${template.id}.tokens.json`)).text();
  const cwd = server.writeFolder({ 'theme.tokens.json': tokens });

  const { stdout, stderr } = await promisify(execFile)(
    resolve('node_modules/.bin/style-dictionary'),
    ['build', '--config', resolve('../docs/examples/style-dictionary.mjs')],
    { cwd },
  );

  expect(stdout + stderr).not.toMatch(/collision|warning|error/i);
  const built = (file: string, pattern: RegExp) => {
    const text = readFileSync(join(cwd, 'build', file), 'utf8');
    const entries = [...text.matchAll(pattern)].map(
      ([, name = '', value]) => [name, value] as const,
    );
    expect(new Map(entries).size, `a name is twice in ${file}`).toBe(entries.length);
    return Object.fromEntries(entries);
  };
  const android = (file: string) => built(`android/${file}`, /name="(.+)">(.+)</g);
  const light = {
    tokens_brand: '#ffff6347',
    tokens_brand_red: '#ffe53935',
    tokens_brand_red_2: '#ff111111',
    tokens_品牌: '#ff222222',
    colors_accent: '#ffe53935',
    colors_on_accent: '#ff000000',
    colors_names_ann: '#ff333333',
    colors_names_ann_2: '#ff444444',
    colors_names_a_b: '#ff555555',
    background_gradient_colors_0: '#80000000',
    background_gradient_colors_1: '#ffffffff',
  };
  expect(android('values/colors.xml')).toEqual(light);
  expect(android('values-night/colors.xml')).toEqual({
    ...light,
    tokens_brand_red: '#ff000080',
    colors_accent: '#ff000080',
    colors_on_accent: '#ffffffff',
  });
  const sizes = { bubbles_outgoing_radius: '18.00dp', typography_size: '15.50sp' };
  expect(android('values/dimens.xml')).toEqual(sizes);
  expect(android('values-night/dimens.xml')).toEqual({
    ...sizes,
    bubbles_outgoing_radius: '4.00dp',
  });

  const swift = built('ios/Theme.swift', /static let (\S+) = (.+)/g);
  expect(Object.keys(swift)).toHaveLength(2 * Object.keys({ ...light, ...sizes }).length);
  expect(swift).toMatchObject({
    colorsAccent: 'UIColor(red: 0.898, green: 0.224, blue: 0.208, alpha: 1)',
    darkColorsAccent: 'UIColor(red: 0.000, green: 0.000, blue: 0.502, alpha: 1)',
    bubblesOutgoingRadius: 'CGFloat(18.00)',
    darkBubblesOutgoingRadius: 'CGFloat(4.00)',
  });
  expect(JSON.parse(tokens)).toMatchObject({
    typography: { family: { $type: 'fontFamily', $value: ['Noto Sans', 'serif'] } },
    background: { gradient: { angle: { $type: 'number', $value: 45 } } },
  });
});
