/** What is typed is what is stored, or else it is refused on its field. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import { button, field, input, saveStatus } from './support/page';
import { seeded } from './support/random';
import { TestTemplate } from './support/template';

const properties = {
  ratio: { type: 'number' },
  count: { type: 'integer' },
  note: { type: 'string' },
  tint: { type: 'string', pattern: '^#[0-9a-fA-F]{6}$' },
  shade: { type: 'string', 'x-css-color': true },
  price: { type: 'integer', minimum: 0, maximum: 1_000_000 },
};

async function press(page: Page, path: string, keys: string[]) {
  await input(page, path).press('ControlOrMeta+a');
  for (const key of ['Delete', ...keys]) await page.keyboard.press(key);
}

const errorOn = (page: Page, path: string) => field(page, path).locator('[id$="-error"]');

test('a number is typed key by key, with corrections in the middle', async ({ server, visit }) => {
  const template = await TestTemplate.withSchema(
    server,
    'numbers',
    { properties },
    { price: 300000 },
  );
  const page = await visit('ops-a', template.path);
  const overflow = await input(page, '/price').evaluate((box) => box.scrollWidth - box.clientWidth);
  expect.soft(overflow).toBe(0);

  for (const [keys, stored] of [
    ['4 . 5 Backspace 8', 4.8],
    ['- 0 . 5', -0.5],
    ['1 0 0 Home Delete 2', 200],
  ] as const) {
    await press(page, '/ratio', keys.split(' '));
    await page.keyboard.press('ControlOrMeta+s');
    await saveStatus(page, 'Saved');
    expect.soft(await template.valueAt('/ratio')).toBe(stored);
  }
  await press(page, '/count', [...'1.5']);
  await errorOn(page, '/count').waitFor();
  expect(await input(page, '/count').inputValue()).toBe('1.5');
  await saveStatus(page, 'Unsaved');
});

/** What keys leave in a text box that does nothing of its own. */
function textAfter(keys: string[]) {
  let [before, after] = ['', ''];
  for (const key of keys) {
    if (key === 'Backspace') before = before.slice(0, -1);
    else if (key === 'Delete') after = after.slice(1);
    else if (key === 'Home') [before, after] = ['', before + after];
    else if (key === 'ArrowLeft') [before, after] = [before.slice(0, -1), before.slice(-1) + after];
    else before += key;
  }
  return before + after;
}

test('whatever is typed, the server ends with that value or the field shows an error', async ({
  server,
  visit,
}) => {
  const template = await TestTemplate.withSchema(server, 'anything', { properties });
  const page = await visit('ops-a', template.path);
  const random = seeded(20);
  const fields = [
    { path: '/ratio', letters: '000123456789..-e', meaning: Number },
    { path: '/count', letters: '000123456789.-', meaning: Number },
    { path: '/note', letters: 'ab "\\1', meaning: String },
    { path: '/tint', letters: '09afAF', meaning: (text: string) => `#${text}` },
    {
      path: '/shade',
      letters: '0123456789.',
      meaning: String,
      start: [...'rgb(1 2 )', 'ArrowLeft'],
    },
  ];
  const outcomes = new Set<string>();
  for (let round = 0; round < 8; round++) {
    const typed = new Map<string, string>();
    for (const { path, letters, start = [] } of fields) {
      const chosen = Array.from({ length: 6 + random(3) }, () =>
        random(4) === 0
          ? ['Backspace', 'Delete', 'Home', 'ArrowLeft'][random(4)]!
          : letters[random(letters.length)]!,
      );
      const keys = [...start, ...chosen];
      await press(page, path, keys);
      typed.set(path, textAfter(keys));
      expect(await input(page, path).inputValue(), keys.join(' ')).toBe(typed.get(path));
    }
    await page.keyboard.press('ControlOrMeta+s');
    await page
      .getByRole('status')
      .getByText(/^(Saved|Unsaved)$/)
      .waitFor();

    for (const { path, meaning } of fields) {
      const [text, isRefused] = [typed.get(path), await errorOn(page, path).isVisible()];
      outcomes.add(`${path} ${isRefused ? 'refused' : 'stored'}`);
      if (!isRefused)
        expect(await template.valueAt(path), `${path} ${text}`).toBe(
          text ? meaning(text) : undefined,
        );
    }
  }
  // Text cannot be wrong. Each of the others must have gone both ways, or this shows little.
  expect(outcomes.size).toBe(9);
});

test('a keystroke in a text leaves its line breaks', async ({ server, visit }) => {
  const template = await TestTemplate.withSchema(
    server,
    'notes',
    { properties },
    { note: 'a\nb\r\nc' },
  );
  const page = await visit('ops-a', template.path);
  await input(page, '/note').press('ControlOrMeta+End');
  await page.keyboard.type('!');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('/note')).toBe('a\nb\r\nc!');
});

test('the JSON view stores its text exactly, or says why it cannot', async ({ server, visit }) => {
  const template = await TestTemplate.create(server, { name: 'Tokens', schema: 'any' });
  const page = await visit('ops-a', template.path);
  const text = page.getByRole('textbox', { name: 'Config as JSON' });
  const write = async (json: string) => {
    await text.press('ControlOrMeta+a');
    await page.keyboard.insertText(json);
  };
  const exact = '{"scale":1.0,"shades":{"900":1,"50":[2.0]}}';
  await write(exact);
  await saveStatus(page, 'Saved');
  expect(await template.text()).toBe(exact);
  await page.reload();
  await expect.poll(async () => (await text.innerText()).replace(/\s/g, '')).toBe(exact);

  await write('{"a": 1, "a": 2}');
  await page.getByText('A key is given twice.').waitFor();
  await write('{"a": 1e999}');
  await page.getByText('A number cannot be stored exactly.').waitFor();
  await saveStatus(page, 'Unsaved');
  expect(await template.text()).toBe(exact);
});

test('the JSON view opens while the server is down, and saving goes on', async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await input(page, '/colors/accent').waitFor();
  await server.kill();
  try {
    await input(page, '/colors/accent').fill('#FF0000');
    await page.getByText('JSON', { exact: true }).click();
    await page.getByRole('textbox', { name: 'Config as JSON' }).getByText('#FF0000').waitFor();
  } finally {
    await server.start();
  }
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('/colors/accent')).toBe('#FF0000');
});

test('a schema that requires values is started from Blank', async ({ server, visit }) => {
  const body = {
    type: 'object',
    required: ['title'],
    properties: { title: { type: 'string', minLength: 1 } },
  };
  await server.request('PUT', '/schemas/titled', { body });
  const page = await visit('ops-a', '/');
  await button(page, 'New template').first().click();
  await page.getByLabel('Name').fill('Titled');
  await page.getByText('Blank', { exact: true }).click();
  await page.getByLabel('Schema').selectOption('titled');
  await button(page, 'Create').click();
  await page
    .getByRole('listitem')
    .getByText(/^title: /)
    .waitFor();
  await page.getByLabel('First values').fill('{"title": "Lobby"}');
  await button(page, 'Create').click();
  expect(await input(page, '/title').inputValue()).toBe('Lobby');
});

test('the form removes an object', async ({ visit, template }) => {
  const page = await visit('ops-a', `${template.path}?field=/background/color`);
  await button(page, 'Remove Gradient').click();
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('/background/gradient')).toBeUndefined();
});

test('the form fills a map at the root, with colours in lower case', async ({ server, visit }) => {
  const additionalProperties = { type: 'string', pattern: '^#[0-9a-f]{6}$' };
  const template = await TestTemplate.withSchema(
    server,
    'palette',
    { additionalProperties },
    { sky: '#aabbcc' },
  );
  const page = await visit('ops-a', template.path);
  await page.getByLabel('New name').fill('sea');
  await button(page, 'Add').click();
  await button(page, 'Pick a colour for sea').click();
  await button(page, '#AABBCC').click();
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('')).toEqual({ sky: '#aabbcc', sea: '#aabbcc' });
});

test('a rule of the whole config is shown on the field that breaks it, and blocks no other', async ({
  server,
  visit,
}) => {
  const template = await TestTemplate.withSchema(
    server,
    'noted',
    { properties, required: ['note'] },
    { note: 'Hello' },
  );
  const page = await visit('ops-a', template.path);
  await input(page, '/note').fill('');
  await errorOn(page, '/note').waitFor();
  await input(page, '/count').fill('3');
  await expect.poll(() => template.valueAt('')).toEqual({ note: 'Hello', count: 3 });
  await errorOn(page, '/note').waitFor();
  expect(await errorOn(page, '/count').count()).toBe(0);
});
