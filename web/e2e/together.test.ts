/** Two operators in one template. */
import { expect } from 'vitest';
import { test } from './support/fixtures';
import {
  button,
  delayNext,
  dialog,
  expectValue,
  field,
  input,
  openTab,
  SAVES,
  saveStatus,
} from './support/page';

const ACCENT = '/colors/accent';
const LINK = '/colors/link';

test("a colleague's cursor and save appear live, without disturbing typing", async ({
  visit,
  template,
}) => {
  const [a, b] = [await visit('ops-a', template.path), await visit('ops-b', template.path)];
  await a.getByRole('group', { name: 'Also here' }).getByRole('img', { name: 'ops-b' }).waitFor();
  await input(a, ACCENT).fill('#12');
  await field(b, ACCENT).getByText('ops-a').waitFor();

  await input(b, LINK).fill('#00AA00');
  await expectValue(a, LINK, '#00AA00');
  await a.keyboard.type('3456');
  await saveStatus(a, 'Saved');
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#123456', link: '#00AA00' });
});

test('a stale page keeps the fields that it never touched', async ({ visit, template }) => {
  const page = await visit('ops-a', '/');
  await page.route(/\/events$/, () => {});
  await page.goto(template.path);
  await input(page, ACCENT).waitFor();
  await template.patch({ colors: { link: '#00AA00' } });

  await input(page, ACCENT).fill('#FF0000');
  await saveStatus(page, 'Saved');
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#FF0000', link: '#00AA00' });
});

test('the same field shows all three values, and the operator chooses', async ({
  visit,
  template,
}) => {
  const [a, b] = [await visit('ops-a', template.path), await visit('ops-b', template.path)];
  await input(a, ACCENT).focus();
  await input(b, ACCENT).fill('#FF0000');
  await field(a, ACCENT).getByText('A colleague has just changed this.').waitFor();

  await input(a, ACCENT).fill('#0000FF');
  await saveStatus(a, 'Unsaved');
  await button(a, 'Compare and choose').click();
  await dialog(a).getByText('ops-b · Revision 2').waitFor();
  expect(await dialog(a).innerText()).toMatch(
    /Original\s+#2B5FE3\s+Theirs\s+#FF0000\s+Yours\s+#0000FF/,
  );
  expect(await template.valueAt(ACCENT)).toBe('#FF0000');

  await dialog(a).getByRole('radio', { name: /Yours/ }).click();
  await button(a, 'Apply').click();
  await saveStatus(a, 'Saved');
  expect(await template.valueAt(ACCENT)).toBe('#0000FF');
});

test('a save that loses the race conflicts only where the values differ', async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  const save = await delayNext(page, SAVES, 'request');
  await input(page, ACCENT).fill('#0000FF');
  await save.caught;
  await input(page, LINK).fill('#00AA00');
  await input(page, '/colors/text').fill('#222222');
  await template.patch({ colors: { accent: '#FF0000', link: '#00AA00' } });
  save.release();

  await page.getByText('A colleague changed 1 field').waitFor();
  await expect.poll(() => template.valueAt('/colors/text')).toBe('#222222');
  await expectValue(page, ACCENT, '#0000FF');
  await button(page, 'In conflict').click();
  await button(page, 'All theirs').click();
  await button(page, 'Apply').click();
  await saveStatus(page, 'Saved');
  await expectValue(page, ACCENT, '#FF0000');
  expect((await template.head()).revision).toBe(3);
});

test('a hold shuts others out, is kept alive, and is released', async ({ visit, template }) => {
  const [a, b] = [await visit('ops-a', template.path), await visit('ops-b', template.path)];
  await button(a, 'Hold').click();
  await a.getByLabel('Note for your colleagues').fill('New palette');
  await button(dialog(a), 'Hold').click();
  await b.getByText('ops-a holds this template. “New palette”').waitFor();
  expect(await input(b, ACCENT).isDisabled()).toBe(true);

  await a.clock.install();
  await a.reload();
  await input(a, ACCENT).fill('#FF0000');
  await saveStatus(a, 'Saved');
  const expiry = async () => (await template.head()).hold?.expires_at;
  const before = await expiry();
  await a.clock.fastForward('00:31');
  await expect.poll(expiry).not.toBe(before);

  await button(a, 'Release').click();
  await input(b, LINK).fill('#00AA00');
  await saveStatus(b, 'Saved');
});

test("a closed tab's hold runs out", async ({ server, visit, template }) => {
  const [a, b] = [await visit('ops-a', template.path), await visit('ops-b', template.path)];
  await button(a, 'Hold').click();
  const taken = a.waitForResponse(/\/hold$/);

  await button(dialog(a), 'Hold').click();
  const { token, ttl_seconds } = (await (await taken).json()) as {
    token: string;
    ttl_seconds: number;
  };
  expect(ttl_seconds).toBe(120);
  await b.getByText('ops-a holds this template.').waitFor();

  await a.close();

  // In place of waiting for two minutes. A renewal that was still on its way may undo it.
  const shorten = { body: { ttl_seconds: 1 }, headers: { 'Hold-Token': token } };
  const isFree = async () => {
    const { hold } = await template.head();
    if (hold && Date.parse(hold.expires_at) > Date.now() + 10_000)
      await server.request('PUT', `${template.path}/hold`, shorten);
    return input(b, ACCENT).isEnabled();
  };
  await expect.poll(isFree, { interval: 250 }).toBe(true);
  await input(b, ACCENT).fill('#FF0000');
  await saveStatus(b, 'Saved');
});

test('a takeover is told to the holder, and recorded', async ({ visit, template }) => {
  const [a, admin] = [await visit('ops-a', template.path), await visit('ops-admin', template.path)];
  await button(a, 'Hold').click();
  await button(dialog(a), 'Hold').click();
  await button(admin, 'Break the hold').click();
  await button(dialog(admin), 'Break the hold').click();
  await a.getByText('Your hold has ended').first().waitFor();

  await admin.goto('/admin');
  await openTab(admin, 'Audit log');
  await admin.getByRole('row', { name: /ops-admin Broke a hold Lounge .*ops-a/ }).waitFor();
});

test('a template that is trashed while open says so, and comes back', async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await input(page, ACCENT).waitFor();
  await server.request('DELETE', template.path, { headers: { 'If-Match': '"1"' } });
  await page.getByText('This template is in the trash.').waitFor();

  await server.request('POST', `${template.path}/restore`);
  await input(page, ACCENT).fill('#FF0000');
  await saveStatus(page, 'Saved');
});

test('a viewer can look but not touch', async ({ visit, template }) => {
  const page = await visit('guest', template.path);
  expect(await input(page, ACCENT).isDisabled()).toBe(true);
  await page.getByText('Click any part to see its field').waitFor();
  await openTab(page, 'Publish');
  await page.getByText('Publishing needs the publisher role.').waitFor();
});
