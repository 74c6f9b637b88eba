/** Single sign-on, against a real provider on another site. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectAccessible } from './support/accessibility';
import { test as base, PASSWORD } from './support/fixtures';
import { anotherTab, button, chooseFromMenu, input, saveStatus } from './support/page';
import { IdentityProvider } from './support/provider';
import { Server } from './support/server';

const ACCENT = '/colors/accent';
const DESIGN = 'CN=Design,OU=Groups,DC=example,DC=com';
const RULES = `${DESIGN} => viewer; /agency/editors => default=editor, unmade=admin`;

const provider = new IdentityProvider();
const settings = () => ({ ...provider.settings, THEMEKEEP_OIDC_RULES: RULES });

/* eslint-disable no-empty-pattern -- Vitest reads a fixture's needs from this pattern */
const test = base.extend<{ server: Server; otherSites: string[] }>({
  server: [
    async ({}, use) => {
      const server = new Server();
      try {
        await provider.start();
        await server.start(settings());
        provider.configure(server.url, 'userinfo');
        await use(server);
      } finally {
        await Promise.all([server.remove(), provider.stop()]);
      }
    },
    { scope: 'file' },
  ],
  otherSites: ({}, use) => use(['http://localhost:']),
});

const start = (page: Page) => button(page, 'Use your company account').click();
const pick = (page: Page, subject: string) => page.getByRole('link', { name: subject }).click();
const told = (page: Page, words: string) => page.getByRole('alert').getByText(words).waitFor();
const signedIn = (page: Page) => button(page, /Account$/).waitFor();
const session = (page: Page) => page.request.get('/api/v1/session');

test('groups decide at each sign-in, in two tabs, and what is unsaved outlasts it', async ({
  server,
  visit,
  template,
}) => {
  const local = { name: 'ops-a', role: 'admin', password: PASSWORD };
  await server.request('POST', '/users', { body: local });
  const person = { preferred_username: 'OPS-A', groups: [DESIGN, '/agency/editors'] };
  provider.people.set('s-1', person);

  const page = await visit(null, template.path);
  await page.getByLabel('Password').waitFor();
  await expectAccessible(page);
  await start(page);
  await page.waitForURL(/interaction/);
  const other = await anotherTab(page, '/schedule?from=a#link');
  await start(other);
  await other.waitForURL(/interaction/);
  await pick(page, 's-1');
  await input(page, ACCENT).waitFor();
  await pick(other, 's-1');
  await signedIn(other);
  expect(other.url()).toBe(`${server.url}/schedule?from=a#link`);
  await other.close();
  const you = (await (await session(page)).json()) as { id: string; name: string; grants: object };
  expect(you).toMatchObject({ role: 'viewer', has_password: false });
  expect(you.grants).toEqual({ default: 'editor' });
  expect(you.name).toMatch(/^OPS-A \(\w{4}\)$/);

  // Another browser's sign-in finds the groups gone, which ends this one's too.
  provider.people.set('s-1', { ...person, groups: ['/agency'] });
  const elsewhere = await visit(null, '/');
  await start(elsewhere);
  await pick(elsewhere, 's-1');
  await told(elsewhere, 'Your account is in no group that may use Themekeep.');
  await input(page, ACCENT).fill('#123456');
  await told(page, 'Your sign-in has ended.');

  provider.people.set('s-1', { ...person, groups: '/agency/editors' });
  const aside = page.waitForEvent('popup');
  await button(page, 'Sign in, in a new tab').click();
  const tab = await aside;
  await expect.poll(() => template.valueAt(ACCENT)).toBe('#123456');
  await saveStatus(page, 'Saved');
  await expect.poll(() => tab.isClosed()).toBe(true);
  expect(await (await session(page)).json()).toMatchObject({ id: you.id, role: 'none' });

  // After signing out, the provider asks again, although it remembers.
  await chooseFromMenu(page, /Account$/, 'Sign out');
  await server.request('PATCH', `/users/${you.id}`, { body: { disabled: true } });
  await start(page);
  await pick(page, 's-1');
  await told(page, 'Your account is disabled in Themekeep.');
});

test('a refusal, a wrong state and a replayed code fail, and a rotated key does not', async ({
  server,
  visit,
}) => {
  provider.people.set('s-2', { preferred_username: 'designer', groups: [DESIGN] });
  const page = await visit(null, '/schedule');
  await start(page);
  await pick(page, 'nobody');
  await told(page, 'It said: “<b>Not</b> today”');
  expect(page.url()).toBe(`${server.url}/schedule`);

  await page.goto('/sign-on?state=wrong&error=x&error_description=Call+this+number');
  await told(page, 'That sign-in took too long, was already used, or began in another browser.');
  expect(await page.getByText('Call this number').count()).toBe(0);

  await start(page);
  await page.waitForURL(/interaction/);
  const cookies = await page.context().cookies(`${server.url}/api/v1/sign-on`);
  const answer = page.waitForRequest(/\/sign-on\?code=/);
  await pick(page, 's-2');
  await signedIn(page);
  await page.goto((await answer).url());
  await told(page, 'was already used');
  // Even with the attempt's cookie, which a browser has dropped by now.
  await page.context().clearCookies();
  await page.context().addCookies(cookies);
  await page.goto((await answer).url());
  await told(page, 'could not be verified');
  expect((await session(page)).status()).toBe(401);

  await start(page);
  await page.waitForURL(/interaction/);
  provider.configure(server.url, 'the ID token');
  await pick(page, 's-2');
  await signedIn(page);
});

test('with passwords off and the provider down, the shell lets an admin in', async ({
  server,
  visit,
}) => {
  provider.people.set('s-3', { preferred_username: 'late', groups: [DESIGN] });
  await provider.stop();
  await server.restart({ ...settings(), THEMEKEEP_PASSWORD_SIGN_IN: 'false' });
  const page = await visit(null, '/');
  await start(page);
  await told(page, 'sign-in service cannot be reached');
  expect(await page.getByLabel('Password').count()).toBe(0);

  const printed = server.command('user', 'create', 'rescue', '--role', 'admin');
  const rescuer = await visit(null, /http\S+/.exec(printed)![0]);
  await button(rescuer, 'Sign in').click();
  await signedIn(rescuer);
  expect(await (await session(rescuer)).json()).toMatchObject({ name: 'rescue', role: 'admin' });
  await rescuer.goto('/admin');
  await rescuer.getByText('Passwords are turned off').waitFor();
  await rescuer.getByRole('row', { name: /rescue/ }).waitFor();
  expect(await button(rescuer, /^(New user|Reset password)$/).count()).toBe(0);

  await provider.start();
  const canStart = async () => (await page.request.post('/api/v1/sign-on', { data: {} })).ok();
  await expect.poll(canStart).toBe(true);
  await start(page);
  await pick(page, 's-3');
  await signedIn(page);
});
