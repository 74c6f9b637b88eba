/** Nothing typed is lost. */
import { expect } from 'vitest';
import type { User } from '@/api/types';
import { PASSWORD, test } from './support/fixtures';
import {
  anotherTab,
  button,
  delayNext,
  dialog,
  expectValue,
  field,
  input,
  openTab,
  SAVES,
  saveStatus,
  signIn,
} from './support/page';
import { TestTemplate } from './support/template';

const ACCENT = '/colors/accent';
const FONT = '/typography/family';

test('a slow reply loses no keystroke, and raises no conflict with oneself', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}?field=${FONT}`);
  const reply = await delayNext(page, SAVES, 'answer');
  await input(page, FONT).pressSequentially('Noto');
  await reply.caught;
  await page.keyboard.type(' Sans');
  // Once this shows, the page has heard of its own save too, and still has no reply.
  await template.patch({ typography: { size: 17 } });
  await expectValue(page, '/typography/size', '17');
  await saveStatus(page, 'Saving…');
  expect(await page.getByRole('alert').count()).toBe(0);

  reply.release();
  await page.keyboard.type(' SC');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt(FONT)).toBe('Noto Sans SC');
});

test('a save whose answer was lost is written once', async ({ visit, template }) => {
  const page = await visit('ops-a', template.path);
  await page.route(SAVES, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await input(page, ACCENT).fill('#FF0000');
  await saveStatus(page, 'Saved');
  expect((await template.head()).revision).toBe(2);
});

test('with the server down it says "Unsaved" and warns on leaving, then recovers', async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await input(page, ACCENT).click();
  await server.kill();
  await input(page, ACCENT).fill('#FF0000');
  await saveStatus(page, 'Unsaved');
  await page.getByText('The server cannot be reached').waitFor();

  await openTab(page, 'All templates');
  await button(dialog(page), 'Stay').click();
  const warned = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  const warning = await warned;
  expect(warning.type()).toBe('beforeunload');
  await warning.dismiss();

  await server.start();
  await saveStatus(page, 'Saved');
  expect(await template.valueAt(ACCENT)).toBe('#FF0000');
  await template.patch({ colors: { link: '#00AA00' } });
  await expectValue(page, '/colors/link', '#00AA00');
});

test('a draft outlives a reload and its tab, and still knows what it was based on', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  page.on('dialog', (warning) => void warning.accept());
  await page.route(SAVES, (route) => route.abort());
  await input(page, ACCENT).fill('#0000FF');
  await page.reload();
  await expectValue(page, ACCENT, '#0000FF');

  const reopened = await page.context().newPage();
  await page.close();
  await template.patch({ colors: { accent: '#FF0000' } });
  await reopened.goto(template.path);
  await button(reopened, 'In conflict').waitFor();
  await expectValue(reopened, ACCENT, '#0000FF');
  expect(await template.valueAt(ACCENT)).toBe('#FF0000');
});

test.for(['Web Locks', 'plain HTTP'])(
  "a second tab leaves an open tab's draft alone: %s",
  async (means, { visit, template }) => {
    const page = await visit('ops-a', '/');
    if (means === 'plain HTTP')
      await page.context().addInitScript('delete Navigator.prototype.locks');
    await page.goto(template.path);
    await page.route(SAVES, (route) => route.abort());
    await input(page, ACCENT).fill('#FF0000');
    await saveStatus(page, 'Unsaved');

    const second = await anotherTab(page, template.path);
    await input(second, '/colors/link').fill('#00AA00');
    await saveStatus(second, 'Saved');
    expect(await template.valueAt('/colors')).toMatchObject({ accent: '#2B5FE3', link: '#00AA00' });
  },
);

test('a sign-in that ends in the middle of a word takes none of it', async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}?field=${FONT}`);
  const save = await delayNext(page, SAVES, 'request');
  await input(page, FONT).pressSequentially('Noto');
  await save.caught;
  await page.request.delete('/api/v1/session', { failOnStatusCode: true });
  save.release();
  await page.getByLabel('Password').waitFor();
  await page.keyboard.type(' Sans');
  await signIn(page, 'ops-a', PASSWORD);
  await saveStatus(page, 'Saved');
  const { items } = await server.json<{ items: unknown[] }>('GET', `${template.path}/revisions`);
  expect([await template.valueAt(FONT), items.length]).toEqual(['Noto Sans', 2]);
});

test("typing the old value again, after a colleague's change, is a conflict", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await input(page, ACCENT).focus();
  await template.patch({ colors: { accent: '#FF0000' } });
  await page.getByText('A colleague has just changed this.').waitFor();
  await input(page, ACCENT).fill('#2B5FE3');
  await button(page, 'In conflict').click();
  await button(page, 'All yours').click();
  await button(page, 'Apply').click();
  await saveStatus(page, 'Saved');
  expect(await template.valueAt(ACCENT)).toBe('#2B5FE3');
});

test('an error sits on its field, and the other fields are saved', async ({ visit, template }) => {
  const page = await visit('ops-a', template.path);
  await input(page, ACCENT).fill('bleu');
  await input(page, '/colors/link').fill('00AA00');
  await field(page, ACCENT).getByText('Use a CSS colour').waitFor();
  await expect.poll(() => template.valueAt('/colors/link')).toBe('#00AA00');
  await saveStatus(page, 'Unsaved');

  await button(page, 'Discard my changes').click();
  await button(dialog(page), 'Discard my changes').click();
  await saveStatus(page, 'Saved');
  await expectValue(page, ACCENT, '#2B5FE3');
});

test('an unanswered save can be discarded only once rights are lost, and is not sent again', async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-b', template.path);
  const { items } = await server.json<{ items: User[] }>('GET', '/users');
  const user = `/users/${items.find(({ name }) => name === 'ops-b')?.id}`;
  await page.route(SAVES, (route) => route.abort());
  await input(page, ACCENT).fill('#FF0000');
  await page.getByText('The server cannot be reached').waitFor();
  expect(await button(page, 'Discard my changes').count()).toBe(0);

  await server.request('PATCH', user, { body: { role: 'viewer' } });
  await page.getByText('You cannot save to this template now').waitFor();
  await button(page, 'Discard my changes').click();
  await button(dialog(page), 'Discard my changes').click();
  await saveStatus(page, 'Saved');
  await expectValue(page, ACCENT, '#2B5FE3');

  // A save that had been kept in the browser would go before this one.
  await server.request('PATCH', user, { body: { role: 'editor' } });
  await page.unroute(SAVES);
  await page.reload();
  await input(page, '/colors/link').fill('#00AA00');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#2B5FE3', link: '#00AA00' });
});

test('the JSON view underlines a value that was refused', async ({ visit, template }) => {
  const page = await visit('ops-a', template.path);
  await input(page, ACCENT).fill('bleu');
  await page.getByText('JSON', { exact: true }).click();
  await expect
    .poll(async () => (await page.locator('.cm-lintRange-error').allTextContents()).join(''))
    .toBe('"accent": "bleu"');
});

test('the JSON view keeps half-typed text, nulls and 64-bit integers', async ({
  server,
  visit,
}) => {
  const template = await TestTemplate.create(
    server,
    '{"name": "Tokens", "schema": "any", "config": {"ids": [9007199254740993], "theirs": 1}}',
  );
  const page = await visit('ops-a', template.path);
  page.on('dialog', (warning) => void warning.accept());
  const text = page.getByRole('textbox', { name: 'Config as JSON' });
  await text.getByText('9007199254740993').waitFor();
  await text.press('ControlOrMeta+a');
  await page.keyboard.insertText('{"ids": [9007199254740993, 2], "theirs": 1, "none": null');
  await saveStatus(page, 'Unsaved');

  await template.patch({ theirs: 2 });
  await page.reload();
  await text.press('ControlOrMeta+End');
  await page.keyboard.insertText('}');
  await saveStatus(page, 'Saved');
  const saved = await server.request('GET', `${template.path}/config`);
  expect(await saved.text()).toBe('{"ids":[9007199254740993,2],"theirs":2,"none":null}');
  await text.blur();
  await text.getByText('"theirs": 2').waitFor();
});
