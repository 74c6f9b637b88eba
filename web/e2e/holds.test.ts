/** Whose a hold is, and what it stops. */
import { expect } from 'vitest';
import { PASSWORD, test } from './support/fixtures';
import {
  anotherTab,
  button,
  chooseFromMenu,
  dialog,
  input,
  saveStatus,
  signIn,
  takeHold,
} from './support/page';

const ACCENT = '/colors/accent';

test('a hold comes back to its holder in a new tab, and ends when they sign out', async ({
  visit,
  template,
}) => {
  const first = await visit('ops-a', template.path);
  await takeHold(first);
  const page = await anotherTab(first, template.path);
  await first.close();
  await input(page, ACCENT).fill('#FF0000');
  await saveStatus(page, 'Saved');

  await chooseFromMenu(page, /Account/, 'Sign out');
  await button(page, 'Sign in').waitFor();
  expect((await template.head()).hold).toBeNull();
});

test('a hold does not pass to the next person on its tab', async ({ visit, template }) => {
  await visit('ops-b', '/');
  const page = await visit('ops-a', template.path);
  await takeHold(page);
  await page.context().clearCookies();
  await page.reload();
  await signIn(page, 'ops-b', PASSWORD);
  await page.getByText('ops-a holds this template.').waitFor();
  expect(await input(page, ACCENT).isDisabled()).toBe(true);
});

test('"Break the hold" stays aimed at the hold that it was opened for', async ({
  server,
  visit,
  template,
}) => {
  const { token } = await server.json<{ token: string }>('POST', `${template.path}/hold`, {
    body: {},
  });
  const [admin, a] = [await visit('ops-admin', template.path), await visit('ops-a', template.path)];
  await button(admin, 'Break the hold').click();
  await server.request('DELETE', `${template.path}/hold`, { headers: { 'Hold-Token': token } });
  await takeHold(a);
  await admin.getByText('ops-a holds this template.').waitFor();
  expect(await dialog(admin).innerText()).toContain('The hold of script has ended.');
  expect(await button(dialog(admin), 'Break the hold').isDisabled()).toBe(true);
});

test("a colleague's hold closes an open colour picker", async ({ server, visit, template }) => {
  const page = await visit('ops-a', template.path);
  await button(page, 'Pick a colour for Accent').click();
  await page.getByRole('slider', { name: 'Hue' }).waitFor();
  await server.request('POST', `${template.path}/hold`, { body: {} });
  await page.getByText('script holds this template.').waitFor();
  await expect.poll(() => page.getByRole('slider', { name: 'Hue' }).count()).toBe(0);
});
