/** Colours that follow others, tokens, and schemas that extend chat-room. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectAccessibleEverywhere } from './support/accessibility';
import { test } from './support/fixtures';
import {
  button,
  delayNext,
  expectFill,
  expectValue,
  field,
  hasFocus,
  input,
  openTab,
  saveStatus,
} from './support/page';
import { TestTemplate } from './support/template';

const RESOLVES = /\/resolve$/;
const [FILL, INK] = ['/bubbles/outgoing/background', '/bubbles/outgoing/text'];

const linked = {
  colors: { accent: '#000080' },
  bubbles: {
    outgoing: { background: '{colors.accent}', text: 'auto', time: 'auto', link: 'auto' },
  },
  dark: { colors: { accent: '#FFFF00' } },
};

function countResolves(page: Page) {
  const seen = { requests: 0 };
  page.on('request', (request) => RESOLVES.test(request.url()) && seen.requests++);
  return seen;
}

test('a colour is linked to one of a thousand tokens, and unlinked', async ({ server, visit }) => {
  const greys = Array.from({ length: 1000 }, (_, n) => [`g${n}`, `#${String(n).padStart(3, '0')}`]);
  const tokens = {
    grey: Object.fromEntries(greys) as object,
    loop: `{bubbles.outgoing.background}`,
  };
  const config = { ...linked, tokens };
  const template = await TestTemplate.create(server, { name: 'Linked', config });
  const page = await visit('ops-a', `${template.path}?field=${FILL}`);
  await field(page, FILL).getByText('Colours › Accent · #000080').waitFor();
  await field(page, INK).getByText('Automatic · #FFFFFF').waitFor();

  const menu = button(field(page, FILL), 'Link Background to another colour');
  await menu.press('Enter');
  await page.getByText('and 951 more').waitFor();
  expect(await page.getByRole('option', { name: /loop|Automatic|Outgoing/ }).count()).toBe(0);
  await expectAccessibleEverywhere(page);
  await expect.poll(() => hasFocus(page.getByRole('combobox', { name: /Search/ }))).toBe(true);
  await page.keyboard.type('grey g999');
  await page.getByRole('option', { name: 'g999' }).waitFor();
  await page.keyboard.press('Enter');
  await expectFill(page, FILL, 'rgb(153, 153, 153)');
  await field(page, INK).getByText('Automatic · #000000').waitFor();
  await expect.poll(() => hasFocus(menu)).toBe(true);

  await button(page, 'Tokens').click();
  await page.getByRole('searchbox', { name: 'Search 1,001 tokens' }).fill('g999');
  await input(page, '/tokens/grey/g999').fill('{colors.accent}');
  await expectFill(page, FILL, 'rgb(0, 0, 128)');

  await button(page, 'Bubbles').click();
  await menu.click();
  await page.getByRole('option', { name: 'Unlink' }).click();
  await saveStatus(page, 'Saved');
  const kept = [await template.valueAt(FILL), await template.valueAt(`/dark${FILL}`)];
  expect(kept).toEqual(['#000080', '#FFFF00']);

  await input(page, FILL).fill('{tokens.new}');
  await field(page, FILL).getByText('linked to a colour that is not set').waitFor();
  await button(page, 'Needs attention Bubbles').waitFor();
  await button(page, 'Tokens').click();
  await page.getByLabel('New token').fill('new');
  await page.keyboard.press('Enter');
  await input(page, '/tokens/new').waitFor();
  await expect.poll(() => template.valueAt(FILL)).toBe('{tokens.new}');
});

test('typing waits for no answer, and asks one question at a time', async ({ server, visit }) => {
  const template = await TestTemplate.create(server, { name: 'Typed', config: linked });
  const page = await visit('ops-a', template.path);
  await expectFill(page, FILL, 'rgb(0, 0, 128)');

  const resolves = countResolves(page);
  const first = await delayNext(page, RESOLVES, 'answer');
  await input(page, '/colors/accent').fill('#F00');
  await first.caught;
  await input(page, '/colors/accent').clear();
  await input(page, '/colors/accent').pressSequentially('#008000');
  await saveStatus(page, 'Saved');
  await expectFill(page, '/colors/accent', 'rgb(0, 128, 0)');
  await expectFill(page, FILL, 'rgb(0, 0, 128)');
  expect(resolves.requests).toBe(1);
  await button(page, 'Bubbles').click();
  await button(field(page, FILL), /^Link /).click();
  await page.getByRole('option', { name: 'Colours › Accent' }).waitFor();
  expect(await page.getByRole('option', { name: 'Unlink' }).count()).toBe(0);
  first.release();
  await page.getByRole('option', { name: 'Unlink Keeps #008000' }).waitFor();
  await page.keyboard.press('Escape');
  await expectFill(page, FILL, 'rgb(0, 128, 0)');
  expect(resolves.requests).toBe(2);

  await openTab(page, 'History');
  await expectFill(page.getByRole('region', { name: /^After/ }), FILL, 'rgb(0, 128, 0)');
  await page.getByRole('link', { name: 'All templates' }).click();
  await expectFill(page.getByRole('article', { name: 'Typed' }), FILL, 'rgb(0, 128, 0)');
});

test('a schema that extends chat-room has its own section too', async ({ server, visit }) => {
  const ring = { title: 'Ring', $ref: '#/$defs/color' };
  const seats = { title: 'Seats', type: 'object', properties: { ring } };
  const schema = { 'x-extends': 'chat-room', properties: { seats } };
  const config = { colors: { accent: '#000080' } };
  const template = await TestTemplate.withSchema(server, 'voice-room', schema, config);
  const page = await visit('ops-a', '/docs');
  const resolves = countResolves(page);
  await page.goto(template.path);
  await expectFill(page, '/colors/accent', 'rgb(0, 0, 128)');
  expect(resolves.requests).toBe(0);

  await button(page, 'Seats').click();
  await button(page, 'Link Ring to another colour').click();
  await page.getByRole('option', { name: 'Colours › Accent' }).click();
  await expectValue(page, '/seats/ring', '{colors.accent}');
  await page.getByText('Dark', { exact: true }).click();
  await field(page, '/dark/seats/ring').getByText('Colours › Accent · #000080').waitFor();
  await saveStatus(page, 'Saved');

  await openTab(page, 'History');
  const change = page.getByText('{colors.accent}', { exact: true }).locator('..');
  await change.locator('[style*="rgb(0, 0, 128)"]').waitFor();
});
