/** Setup, the gallery, the admin pages, and what every screen must meet. */
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { PASSWORD, test } from './support/fixtures';
import { button, dialog, input, openTab } from './support/page';
import { svg } from './support/template';

async function expectAccessible(page: Page) {
  await expect.poll(() => page.getByRole('status', { name: /Loading|加载中/ }).count()).toBe(0);
  await expect.poll(() => page.evaluate(() => document.getAnimations().length)).toBe(0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"] })',
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  const found = serious.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect.soft(found, page.url()).toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth), page.url())
    .toBeLessThanOrEqual(1280);
}

test('the setup link makes the first admin, who can sign out and in', async ({ server, visit }) => {
  const page = await visit(null, '/');
  await page.getByText('There is no admin yet').waitFor();
  await page.goto(server.setupLink);
  await page.getByLabel('Name').fill('first-admin');
  await page.getByLabel('Password').fill(PASSWORD);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await page.getByText('No templates yet').waitFor();
  expect(page.url()).toBe(`${server.url}/`);

  await button(page, /Account/).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.getByLabel('Name').fill('first-admin');
  await page.getByLabel('Password').fill('not the password');
  await button(page, 'Sign in').click();
  await page.getByText('The name or the password is wrong.').waitFor();
  await page.getByLabel('Password').fill(PASSWORD);
  await button(page, 'Sign in').click();
  await page.getByText('No templates yet').waitFor();
});

test('a template named with HTML is made, copied, found, trashed and restored as text', async ({
  visit,
}) => {
  const name = '<img src=x onerror=alert(1)> & "50%"';
  const page = await visit('ops-a', '/');
  const act = async (on: string, action: string) => {
    await button(page, `Actions for ${on}`).click();
    await page.getByRole('menuitem', { name: action }).click();
  };
  await button(page, 'New template').first().click();
  await dialog(page).getByLabel('Name').fill(name);
  await page.getByRole('radio', { name: 'Festive' }).click();
  await button(page, 'Create').click();
  expect(await input(page, '/colors/accent').inputValue()).toBe('#B3141F');
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(name);

  await act(name, 'Make a copy');
  await button(page, 'Create').click();
  await act(`${name} (copy)`, 'Rename');
  await dialog(page).getByLabel('Name').fill('Plain');
  await button(page, 'Save').click();
  await page.getByRole('heading', { name: 'Plain' }).waitFor();
  await openTab(page, 'All templates');
  await page.getByRole('article', { name: 'Plain' }).waitFor();
  await page.getByLabel('Search templates').fill('& "50%');
  await expect.poll(() => page.getByRole('article').count()).toBe(1);

  await act(name, 'Move to trash');
  await button(dialog(page), 'Move to trash').click();
  await page.getByText('No template matches').waitFor();
  await page.getByText('Trash', { exact: true }).click();
  await button(page, 'Restore').click();
  await page.getByText('No template matches').waitFor();
  await page.getByText('All', { exact: true }).click();
  await page.getByRole('link', { name }).waitFor();
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test("a rename that meets a colleague's shows their name, and keeps what was typed", async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await button(page, 'Actions for Lounge').click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await dialog(page).getByLabel('Name').fill('Mine');
  await server.request('PATCH', `${template.path}?base=1`, { body: { name: 'Theirs' } });

  await button(page, 'Save').click();
  await page.getByText('script has renamed it to “Theirs”').waitFor();
  expect((await template.head()).name).toBe('Theirs');
  await button(page, 'Save').click();
  await page.getByRole('heading', { name: 'Mine' }).waitFor();
});

test('an admin manages users and tokens', async ({ server, visit }) => {
  const page = await visit('ops-admin', '/admin');
  await button(page, 'New user').click();
  await dialog(page).getByLabel('Name').fill('ops-c');
  await dialog(page).getByLabel('Password').fill(PASSWORD);
  await button(page, 'Create').click();
  await page.getByLabel('Role of ops-c').selectOption('viewer');
  const users = async () => (await server.json<{ items: unknown[] }>('GET', '/users')).items;
  await expect
    .poll(users)
    .toContainEqual(expect.objectContaining({ name: 'ops-c', role: 'viewer' }));
  await page.getByLabel('ops-c can sign in').press('Space');
  await expect
    .poll(users)
    .toContainEqual(expect.objectContaining({ name: 'ops-c', disabled: true }));

  await openTab(page, 'API tokens');
  await button(page, 'New token').click();
  await dialog(page).getByLabel('Name').fill('nightly');
  await button(page, 'Create').click();
  const headers = {
    Authorization: `Bearer ${await page.getByRole('textbox', { name: 'New token' }).inputValue()}`,
  };
  const status = async () => (await fetch(`${server.url}/api/v1/templates`, { headers })).status;
  expect(await status()).toBe(200);
  await button(page.getByRole('row', { name: /nightly/ }), 'Revoke').click();
  await button(dialog(page), 'Revoke').click();
  await expect.poll(status).toBe(401);
});

test('the page allows nothing inline, and has a new nonce each time', async ({ server }) => {
  const load = async () => {
    const response = await fetch(`${server.url}/admin`);
    const policy = response.headers.get('Content-Security-Policy') ?? '';
    const nonce = /'nonce-(\w+)'/.exec(policy)?.[1];
    expect(policy).toMatch(/^default-src 'self';/);
    expect(policy).not.toContain('unsafe');
    expect(await response.text()).toContain(`nonce="${nonce}"`);
    return nonce;
  };
  expect(await load()).not.toBe(await load());
});

test('the API reference needs no sign-in', async ({ visit }) => {
  const page = await visit(null, '/docs');
  await page.getByRole('heading', { name: '/api/v1/templates/{id}/config' }).first().waitFor();
  await expectAccessible(page);
});

test.for([
  { scheme: 'light', chinese: false },
  { scheme: 'dark', chinese: true },
] as const)(
  'axe finds nothing serious on any screen: %o',
  async ({ scheme, chinese }, { server, visit, template }) => {
    await template.upload({ 'icons/send.svg': svg(8), 'spare.svg': svg(9) });
    await server.request('POST', `${template.path}/releases`, { body: { revision: 1 } });
    const page = await visit('ops-admin', '/');
    await page.emulateMedia({ colorScheme: scheme });
    if (chinese) await button(page, '切换到中文').click();
    await page.getByRole('heading', { name: chinese ? '模板' : 'Templates' }).waitFor();

    const screens = {
      '/': 'article [data-part]',
      '/admin': 'td',
      '/admin/tokens': 'td',
      '/admin/audit': 'td',
      '/admin/activity': 'td',
      [`${template.path}/files`]: 'article',
      [`${template.path}/history`]: '[data-part]',
      [`${template.path}/publish`]: 'article',
      [`${template.path}?field=/background/color`]: 'input:focus',
    };
    for (const [path, content] of Object.entries(screens)) {
      await page.goto(path);
      await page.locator(content).first().waitFor();
      await expectAccessible(page);
    }

    await template.patch({ background: { color: '#FF0000' } });
    await page.getByText(chinese ? '同事刚刚修改' : 'has just changed').waitFor();
    await input(page, '/background/color').fill('#0000FF');
    await page.getByText('JSON', { exact: true }).click();
    await page.locator('.cm-content').waitFor();
    await expectAccessible(page);
    await button(page, chinese ? '对比并选择' : 'Compare and choose').click();
    await dialog(page).getByText('script').waitFor();
    await expectAccessible(page);
  },
);
