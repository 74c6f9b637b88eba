/** What happens elsewhere reaches a page that is open. */
import { expect } from 'vitest';
import type { User } from '@/api/types';
import { PASSWORD, test } from './support/fixtures';
import {
  anotherTab,
  button,
  chooseFromMenu,
  field,
  input,
  openTab,
  saveStatus,
  signIn,
} from './support/page';
import { TestTemplate } from './support/template';

test("a colleague's schedule", async ({ visit, template }) => {
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByText('Not published yet').waitFor();
  // A stream that has only just connected loads everything anyway.
  await template.patch({ colors: { link: '#00AA00' } });
  await page.getByText('Revision 2 is newer').waitFor();
  await template.publish(1, { publish_at: '2099-01-01T00:00:00Z' });
  await button(page, 'Call off').waitFor();
});

test('a changed role and a replaced schema', async ({ server, visit }) => {
  const template = await TestTemplate.withSchema(server, 'lobby', {
    properties: { a: { type: 'string' } },
  });
  const page = await visit('guest', template.path);
  await page.getByText('Read only').waitFor();

  const { items } = await server.json<{ items: User[] }>('GET', '/users');
  const guest = items.find(({ name }) => name === 'guest');
  await server.request('PATCH', `/users/${guest?.id}`, { body: { role: 'editor' } });
  const body = { type: 'object', properties: { b: { type: 'string' } } };
  await server.request('PUT', '/schemas/lobby', { body, headers: { 'If-Match': '*' } });
  await input(page, '/b').fill('New');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('')).toEqual({ b: 'New' });
});

test('a sign-out in another tab', async ({ visit }) => {
  const page = await visit('ops-admin', '/admin');
  await button(page, 'New user').waitFor();
  await chooseFromMenu(await anotherTab(page, '/'), /Account/, 'Sign out');
  await button(page, 'Sign in').waitFor();
  expect(await button(page, 'New user').count()).toBe(0);
});

test("a colleague's change, in the JSON view while it has the cursor", async ({
  server,
  visit,
}) => {
  const template = await TestTemplate.create(server, {
    name: 'Tokens',
    schema: 'any',
    config: { a: 1, mine: 1, z: 1 },
  });
  const page = await visit('ops-a', template.path);
  const text = page.getByRole('textbox', { name: 'Config as JSON' });
  await text.press('ControlOrMeta+Home');
  for (const key of ['ArrowDown', 'ArrowDown', 'End', 'ArrowLeft']) await page.keyboard.press(key);
  await template.patch({ a: 100, z: 100 });
  await text.getByText('"z": 100').waitFor();
  await page.keyboard.type('5');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('')).toEqual({ a: 100, mine: 15, z: 100 });

  await template.patch({ mine: 2 });
  await page.getByText('mine: A colleague has just changed this.').waitFor();
  await page.keyboard.type('0');
  await button(page, 'Compare and choose').waitFor();
});

test("undo in the JSON view, after a colleague's change", async ({ server, visit }) => {
  const template = await TestTemplate.create(server, {
    name: 'Tokens',
    schema: 'any',
    config: { size: 8, other: 1 },
  });
  const page = await visit('ops-a', template.path);
  const text = page.getByRole('textbox', { name: 'Config as JSON' });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await text.press('ControlOrMeta+Home');
  await press('ArrowDown', 'End', 'ArrowLeft', 'Shift+ArrowLeft', '2', 'ArrowDown', 'End');
  await expect.poll(() => template.valueAt('/size')).toBe(2);
  await saveStatus(page, 'Saved');
  await template.patch({ size: 4 });
  await text.getByText('"size": 4').waitFor();

  await press('ControlOrMeta+z', 'ControlOrMeta+End', 'ArrowUp', 'End', '5');
  await expect.poll(() => template.valueAt('')).toEqual({ size: 4, other: 15 });
  await press('ControlOrMeta+z');
  await expect.poll(() => template.valueAt('')).toEqual({ size: 4, other: 1 });
});

test("a colleague's cursor, after their stream has reconnected", async ({ visit, template }) => {
  const [a, b] = [await visit('ops-a', template.path), await visit('ops-b', template.path)];
  const cursor = field(b, '/colors/accent').getByText('ops-a');
  await input(a, '/colors/accent').focus();
  await cursor.waitFor();
  // A hidden tab gives its stream up.
  const become = (value: string) =>
    a.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await become('hidden');
  await cursor.waitFor({ state: 'detached' });
  await become('visible');
  await cursor.waitFor();
});

test('an ended sign-in, after which the page loads by itself and offers no retry', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-b', template.path);
  await input(page, '/colors/accent').waitFor();
  await page.context().clearCookies();
  await openTab(page, 'History');
  await page.getByText('You are not signed in').first().waitFor();
  expect(await button(page, 'Try again').count()).toBe(0);
  await signIn(page, 'ops-b', PASSWORD);
  await button(page, 'Undo this change').waitFor();
});
