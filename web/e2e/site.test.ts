/** Setup, and what every screen must meet. */
import { expect } from 'vitest';
import { expectAccessible, expectAccessibleEverywhere, expectToFit } from './support/accessibility';
import { PASSWORD, test } from './support/fixtures';
import { button, choose, dialog, file, input, openTab } from './support/page';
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

test("a refusal is in the operator's language, and not in the API's words", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}/files`);
  await button(page, '切换到中文').click();
  await choose(page, '选择文件', file('theme.json', '{"colors": {"accent": "bleu"}}'));
  await page.getByText('颜色 › 强调色: 请使用 CSS 颜色').waitFor();
  await choose(page, '选择文件', file('logo.png', 'No picture'));
  await page.getByText('logo.png: 扩展名是图片，但内容不是。').waitFor();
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

test("on a phone, each of a template's pages opens at its top", async ({ visit, template }) => {
  const page = await visit('ops-a', `${template.path}/history`);
  await page.setViewportSize({ width: 390, height: 600 });
  await openTab(page, 'Publish');
  await button(page, 'Publish revision 1').waitFor();
  const scrolled = () => page.locator('main').evaluate((main) => main.scrollTop);
  await page.locator('main').evaluate((main) => main.scrollTo({ top: 150 }));
  expect(await scrolled()).toBe(150);
  await openTab(page, 'Files');
  await button(page, 'Choose files').waitFor();
  expect(await scrolled()).toBe(0);
});

test('a page that crashes leaves the way to the others', async ({ visit }) => {
  const page = await visit('ops-admin', '/docs');
  await page.route(/\/v1\/templates\?/, (route) => route.fulfill({ json: { items: [null] } }));
  await page.goto('/');
  await page.getByText('This page stopped working').waitFor();
  await openTab(page, 'Admin');
  await button(page, 'New user').waitFor();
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
      '/admin/takedown': 'input',
      [`${template.path}/files`]: 'article',
      [`${template.path}/history`]: '[data-part]',
      [`${template.path}/publish`]: 'article',
      [`${template.path}?field=/background/color`]: 'input:focus',
    };
    for (const [path, content] of Object.entries(screens)) {
      await page.goto(path);
      await page.locator(content).first().waitFor();
      await expectAccessibleEverywhere(page);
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
