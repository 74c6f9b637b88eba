/** The server, the admin UI and the browser agree on what a colour is, and on which it is. */
import type { Browser } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { button, field, input, openTab, saveStatus } from './support/page';
import type { Server } from './support/server';
import { COLORS, MISTAKES, mistyped, UNSUPPORTED } from './support/spellings';
import { TestTemplate } from './support/template';

declare const ui: typeof import('@/lib/color');

/** What the UI's own module makes of each text, and whether the browser takes it. */
async function inBrowser(browser: Browser, texts: string[]) {
  const lib = { entry: 'src/lib/color.ts', name: 'ui', formats: ['iife' as const] };
  const built = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
  const page = await browser.newPage();
  await page.addScriptTag({ content: (built as Rolldown.RolldownOutput[])[0]!.output[0].code });
  const read = (all: string[]) =>
    all.map((text) => ({ text, hex: ui.hexOf(text), isCss: CSS.supports('color', text) }));
  return page.evaluate(read, texts).finally(() => page.close());
}

const named = (texts: string[]) => ({ name: 'Names', config: { colors: { names: { ...texts } } } });

async function delivered(server: Server, texts: string[]) {
  const template = await TestTemplate.create(server, named(texts));
  await template.publish(1);
  const theme: unknown = await (await fetch(`${server.url}/themes/${template.id}`)).json();
  return Object.values((theme as ReturnType<typeof named>).config.colors.names) as string[];
}

const bytesOf = (hex: string) => [...Buffer.from(hex.slice(1).padEnd(8, 'F'), 'hex')];

test('apps get the colour that the browser computes', async ({ server, browser }) => {
  const [seen, sent] = [await inBrowser(browser, COLORS), await delivered(server, COLORS)];
  const differs = ({ hex = '#' }, index: number) =>
    hex === '#' ||
    // The two round in different places.
    bytesOf(hex).some((byte, channel) => Math.abs(byte - bytesOf(sent[index]!)[channel]!) > 1);
  expect(seen.map((each, index) => ({ ...each, sent: sent[index] })).filter(differs)).toEqual([]);
  expect(sent.filter((hex) => !/^#([\dA-F]{2}){3,4}$/.test(hex))).toEqual([]);
});

test('the server refuses exactly what the UI takes for no colour', async ({ server, browser }) => {
  const wrong = await inBrowser(browser, [...MISTAKES, ...UNSUPPORTED]);
  expect(wrong.filter(({ hex }) => hex)).toEqual([]);
  expect(wrong.filter(({ isCss }) => isCss).map(({ text }) => text)).toEqual(UNSUPPORTED);

  const all = [...wrong, ...(await inBrowser(browser, mistyped(1500)))];
  const [colors, others] = [true, false].map((isColor) =>
    all.filter(({ hex }) => isColor === (hex !== undefined)).map(({ text }) => text),
  ) as [string[], string[]];
  const refusedAmong = async (texts: string[]) => {
    const answer = await TestTemplate.create(server, named(texts)).then(() => '', String);
    return texts.filter((_, index) => answer.includes(`"/colors/names/${index}"`));
  };
  expect(Math.min(colors.length, others.length)).toBeGreaterThan(300);
  await TestTemplate.create(server, named(colors));
  // A refusal lists only so many fields.
  for (let start = 0; start < others.length; start += 20) {
    const some = others.slice(start, start + 20);
    expect(await refusedAmong(some)).toEqual(some);
  }
});

test('a colour is kept as typed, and shown as apps get it', async ({ visit, template }) => {
  const FILL = '/bubbles/outgoing/background';
  const page = await visit('ops-a', `${template.path}?field=${FILL}`);
  const painted = (color: string) => page.locator(`main [style*="${color}"]`).first().waitFor();
  const bubble = page.locator(`[data-part="${FILL}"]`).first();
  for (const [typed, rgb] of [
    ['Teal', 'rgb(0, 128, 128)'],
    ['color(display-p3 1 0 0)', 'rgb(255, 0, 0)'],
  ] as const) {
    await input(page, FILL).clear();
    await input(page, FILL).pressSequentially(typed);
    await expect.poll(() => template.valueAt(FILL)).toBe(typed);
    expect(await bubble.evaluate((it) => getComputedStyle(it).backgroundColor)).toBe(rgb);
  }
  await button(field(page, FILL), 'Pick a colour for Background').click();
  await button(page, '#FF0000').waitFor();
  await page.keyboard.press('Escape');
  await saveStatus(page, 'Saved');
  expect(await input(page, FILL).inputValue()).toBe('color(display-p3 1 0 0)');

  await openTab(page, 'History');
  await page.getByText('color(display-p3 1 0 0)').first().waitFor();
  await painted('rgb(255, 0, 0)');
});
