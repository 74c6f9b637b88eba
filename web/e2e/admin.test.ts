/** Users, tokens and passwords. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Token, User } from '@/api/types';
import { PASSWORD, test } from './support/fixtures';
import { button, chooseFromMenu, dialog, openTab, signIn } from './support/page';
import type { Server } from './support/server';
import { TestTemplate } from './support/template';

const NEW_PASSWORD = 'another long phrase';

const userNamed = async (server: Server, name: string) =>
  (await server.json<{ items: User[] }>('GET', '/users')).items.find((user) => user.name === name);

async function typePassword(page: Page, label: string, password: string, repeated = password) {
  await dialog(page).getByLabel(label).fill(password);
  await dialog(page).getByLabel('Type it again').fill(repeated);
}

test('an admin makes a user, and disables them', async ({ server, visit }) => {
  const page = await visit('ops-admin', '/admin');
  await button(page, 'New user').click();
  await dialog(page).getByLabel('Name').fill('ops-c');
  expect(await dialog(page).getByRole('option').allTextContents()).toEqual([
    'Grants only',
    'Viewer',
    'Editor',
    'Publisher',
    'Admin',
  ]);
  await typePassword(page, 'Password', PASSWORD);
  await button(page, 'Create').click();
  await page.getByLabel('ops-c can sign in').press('Space');
  await expect.poll(() => userNamed(server, 'ops-c')).toMatchObject({ disabled: true });
});

test("arrow keys in the role menu save nothing, and one's own role is asked about", async ({
  server,
  visit,
}) => {
  await visit('guest', '/');
  const page = await visit('ops-admin', '/admin');
  const saved: unknown[] = [];
  page.on(
    'request',
    (request) => request.method() === 'PATCH' && saved.push(request.postDataJSON()),
  );
  await page.getByLabel('Role of guest').press('ArrowDown');
  await page.getByLabel('Role of guest').press('ArrowDown');
  expect(saved).toEqual([]);
  await button(page, 'Save').click();
  await expect.poll(() => userNamed(server, 'guest')).toMatchObject({ role: 'publisher' });

  await button(page, 'Save').waitFor({ state: 'detached' });
  await page.getByLabel('Role of ops-admin').press('ArrowUp');
  await button(page, 'Save').click();
  await dialog(page).getByText('Your role becomes Publisher').waitFor();
  expect(saved).toEqual([{ role: 'publisher' }]);
});

test('a token works until it is revoked, and then its secret is off the screen', async ({
  server,
  visit,
}) => {
  const page = await visit('ops-admin', '/admin/tokens');
  await button(page, 'New token').click();
  await dialog(page).getByLabel('Name').fill('nightly');
  await dialog(page).getByLabel('Role').selectOption('App');
  await button(page, 'Create').click();
  const secret = page.getByRole('textbox', { name: 'New token' });
  const headers = { Authorization: `Bearer ${await secret.inputValue()}` };
  const status = async () => (await fetch(`${server.url}/api/v1/rooms/lobby`, { headers })).status;
  expect(await status()).toBe(200);
  await button(page.getByRole('row', { name: /nightly/ }), 'Revoke').click();
  await button(dialog(page), 'Revoke').click();
  await expect.poll(status).toBe(401);
  await expect.poll(() => secret.count()).toBe(0);
});

test('an expired token says so', async ({ server, visit }) => {
  const body = { name: 'seasonal', role: 'viewer', expires_at: '2099-01-01T00:00:00Z' };
  await server.json<Token>('POST', '/tokens', { body });
  const page = await visit('ops-admin', '/');
  await page.clock.setFixedTime('2099-01-02');
  await page.goto('/admin/tokens');
  await page
    .getByRole('row', { name: /seasonal/ })
    .getByText('Expired')
    .waitFor();
});

test('a new password is repeated, can be shown, and is confirmed', async ({ visit }) => {
  const page = await visit('ops-a', '/');
  await chooseFromMenu(page, /Account/, 'Change password');
  await page.getByLabel('Current password').fill(PASSWORD);
  await typePassword(page, 'New password', NEW_PASSWORD, 'another long praise');
  await button(page, 'Save').click();
  await page.getByText('The two do not match.').waitFor();
  await page.getByLabel('Show what I type').check();
  expect(await page.getByLabel('New password').getAttribute('type')).toBe('text');

  await typePassword(page, 'New password', NEW_PASSWORD);
  await button(page, 'Save').click();
  await page.getByText('Your password is changed').waitFor();
  await chooseFromMenu(page, /Account/, 'Sign out');
  await signIn(page, 'ops-a', NEW_PASSWORD);
  await page.getByRole('heading', { name: 'Templates' }).waitFor();
});

test('a reset lets somebody in who is locked out', async ({ server, visit }) => {
  await server.request('POST', '/users', {
    body: { name: 'ops-d', role: 'editor', password: PASSWORD },
  });
  const locked = await visit(null, '/');
  const guess = () =>
    locked.request.post('/api/v1/session', { data: { name: 'ops-d', password: 'wrong' } });
  await expect
    .poll(async () => (await guess()).status(), { interval: 1, timeout: 100_000 })
    .toBe(429);

  const page = await visit('ops-admin', '/admin');
  await button(page.getByRole('row', { name: /ops-d/ }), 'Reset password').click();
  const boxes = dialog(page).locator('input[type=password]');
  await boxes.first().waitFor();
  for (const box of await boxes.all()) await box.fill(NEW_PASSWORD);
  await button(page, 'Save').click();
  const notice = page.getByText('ops-d can sign in with the new password.');
  await expect.soft(notice.waitFor()).resolves.toBeUndefined();
  await signIn(locked, 'ops-d', NEW_PASSWORD);
  await locked.getByRole('heading', { name: 'Templates' }).waitFor();
});

test('the audit log is filtered by person and by action', async ({ visit, template }) => {
  await template.publish(1);
  const page = await visit('ops-admin', '/admin/audit');
  const rows = () => page.locator('tbody tr').allInnerTexts();
  await page.getByLabel('Action').selectOption('Published');
  await expect
    .poll(rows)
    .toEqual([expect.stringMatching(/script\s+Published\s+Lounge\s+Lounge: Revision 1/)]);
  await page.getByLabel('Who').fill('ops-admin');
  await page.getByText('No entry matches').waitFor();
});

test('a trashed template keeps its name in the audit log and among the jobs', async ({
  server,
  visit,
}) => {
  const gone = await TestTemplate.create(server, { name: 'Autumn', starter: 'dark' });
  await gone.upload({ 'notes.txt': 'Over' });
  await server.request('DELETE', gone.path, { headers: { 'If-Match': '"2"' } });
  const page = await visit('ops-admin', '/admin/audit');
  await page.getByText('Autumn (in the trash)').waitFor();
  await openTab(page, 'Locks and jobs');
  await page
    .getByRole('region', { name: 'Upload jobs' })
    .getByText('Autumn (in the trash)')
    .waitFor();
});

test('the command line has a Chinese name, by which it is also found', async ({ visit }) => {
  const page = await visit('ops-admin', '/admin/tokens');
  await button(page, '切换到中文').click();
  await page.getByRole('row', { name: /script.* · 命令行/ }).waitFor();
  await openTab(page, '审计日志');
  await page.getByLabel('操作者').fill('命令行');
  const actors = async () => new Set(await page.locator('td:nth-child(2)').allInnerTexts());
  await expect.poll(actors).toEqual(new Set(['命令行']));
});
