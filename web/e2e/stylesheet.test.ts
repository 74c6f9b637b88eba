/** What a browser makes of a theme's stylesheet. */
import type { Browser } from 'playwright-core';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import type { Server } from './support/server';
import { COLORS, MISTAKES, mistyped, UNSUPPORTED } from './support/spellings';
import { TestTemplate } from './support/template';

async function pageWith(server: Server, browser: Browser, schema: string, config: object) {
  const template = await TestTemplate.create(server, { name: 'Styled', schema, config });
  await template.publish(1);
  const css = await (await fetch(`${server.url}/themes/${template.id}.css`)).text();
  const page = await browser.newPage();
  await page.setContent(`<style>${css}</style><p>Text</p>`);
  const computed = (property: string, name: string) =>
    page.locator('p').evaluate(
      (text, [property, name]) => {
        text.style.cssText = `${property}: var(${name})`;
        return getComputedStyle(text).getPropertyValue(property);
      },
      [property, name] as const,
    );
  return { page, computed };
}

test('colours and lengths work in any theme, and text stays text', async ({ server, browser }) => {
  const config = { a: 'rgba(1, 2, 3, .5)', b: '#0008', c: 'teal', d: '8px', e: 'Gold' };
  const { computed } = await pageWith(server, browser, 'any', config);
  expect(await computed('color', '--tk-a')).toBe('rgba(1, 2, 3, 0.5)');
  expect(await computed('color', '--tk-b')).toMatch(/^rgba\(0, 0, 0, 0\.53/);
  expect(await computed('color', '--tk-c')).toBe('rgb(0, 128, 128)');
  expect(await computed('margin-left', '--tk-d')).toBe('8px');
  expect(await computed('content', '--tk-e')).toBe('"Gold"');
});

test('a font list works as people type it', async ({ server, browser }) => {
  const typography = { family: '“Noto Sans”，Inter, Sans-Serif;', monospace: 'Monospace' };
  const { computed } = await pageWith(server, browser, 'chat-room', { typography });
  const fonts = (key: string) => computed('font-family', `--tk-typography-${key}`);
  expect(await fonts('family')).toBe('"Noto Sans", Inter, sans-serif');
  expect(await fonts('monospace')).toBe('monospace');
});

test('no value leaves its declaration', async ({ server, browser }) => {
  const endings = [
    ';--x:1',
    '}p{color:red}',
    '/*',
    '(',
    '"',
    "'",
    '\\',
    '\n',
    '!important',
    '</style>',
  ];
  const starts = ['', 'red', '#0008', '8px', 'rgb(1 2 3)', 'rgb(1 2 calc(3', '"serif"'];
  const texts = starts.flatMap((start) => endings.map((ending) => start + ending));
  const values = [...texts, ...COLORS, ...MISTAKES, ...UNSUPPORTED, ...mistyped(500)];
  const typography = { family: texts.join(), monospace: texts.join('') };
  const config = { typography, extensions: { ...values } };
  const { page } = await pageWith(server, browser, 'chat-room', config);

  const rules = await page.evaluate(() =>
    ([...document.styleSheets[0]!.cssRules] as CSSStyleRule[]).map(({ style, cssRules }) => ({
      names: [...style].filter((name) => !style.getPropertyPriority(name)),
      nested: cssRules.length,
    })),
  );

  const fonts = Object.keys(typography).map((key) => `--tk-typography-${key}`);
  const names = [...fonts, ...values.map((_, index) => `--tk-extensions-${index}`)];
  expect(rules).toEqual([{ names, nested: 0 }]);
});
