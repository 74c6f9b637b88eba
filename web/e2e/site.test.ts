/** Setup, the gallery, and what every screen must meet. */
import { expect } from 'vitest';
import { expectAccessible, expectToFit } from './support/accessibility';
import { PASSWORD, test } from './support/fixtures';
import { button, choose, chooseFromMenu, dialog, file, input, openTab } from './support/page';
import { svg } from './support/template';

test('the setup link makes the first admin, who can sign out and in', async ({ server, visit }) => {
  const page = await visit(null, '/');
  await page.getByText('There is no admin yet').waitFor();
  await page.goto(server.setupLink);
  await page.getByLabel('Name').fill('first-admin');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Type it again').fill(PASSWORD);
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
  const act = (on: string, action: string) => chooseFromMenu(page, `Actions for ${on}`, action);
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

test("Move to trash shows a colleague's save, and then goes through", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  await chooseFromMenu(page, 'Actions for Lounge', 'Move to trash');
  await dialog(page).getByText('can be restored').waitFor();
  await template.patch({ colors: { accent: '#FF0000' } });
  await button(dialog(page), 'Move to trash').click();
  await dialog(page).getByRole('alert').waitFor();
  await button(dialog(page), 'Move to trash').click();
  await page.getByText('This template is in the trash.').waitFor();
});

test('the gallery has its search again after Back', async ({ visit, template }) => {
  const page = await visit('ops-a', '/');
  await page.getByLabel('Search templates').pressSequentially('Loun');
  await page.locator(`a[href="${template.path}"]`).click();
  await input(page, '/colors/accent').waitFor();
  await page.goBack();
  expect(await page.getByLabel('Search templates').inputValue()).toBe('Loun');
});

test("a refusal is in the operator's language, and not in the API's words", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}/files`);
  await button(page, '切换到中文').click();
  await choose(page, '选择文件', file('theme.json', '{"colors": {"accent": "blue"}}'));
  await page.getByText('颜色 › 强调色: 请使用 #RGB').waitFor();
});

test('a theme is found, reviewed and published on a phone', async ({ visit, template }) => {
  const page = await visit('ops-a', '/');
  await page.setViewportSize({ width: 390, height: 800 });
  await page.locator(`a[href="${template.path}"]`).click();
  await openTab(page, 'Publish');
  await button(page, 'Publish revision 1').click();
  await expectToFit(page);
  await expect.poll(() => template.published()).toBe(1);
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

test('the API reference needs no sign-in, and says how to send a token', async ({ visit }) => {
  const page = await visit(null, '/docs');
  await page.getByRole('heading', { name: '/api/v1/templates/{id}/config' }).first().waitFor();
  await page.getByText('Authorization: Bearer $THEMEKEEP_TOKEN').waitFor();
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 800 });
  await expectToFit(page);
});

test.for([
  { scheme: 'light', chinese: false },
  { scheme: 'dark', chinese: true },
] as const)(
  'every screen fits a tablet and a phone, and axe finds nothing serious: %o',
  async ({ scheme, chinese }, { visit, template }) => {
    await template.upload({ 'icons/send.svg': svg(8), 'spare.svg': svg(9) });
    await template.publish(1);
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
      for (const width of [768, 390, 1280]) {
        await page.setViewportSize({ width, height: 720 });
        await expectToFit(page);
      }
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
