/** History and releases. */
import { expect } from 'vitest';
import type { Release } from '@/api/types';
import { test } from './support/fixtures';
import { button, dialog, field } from './support/page';

test("publishing ships the revision on screen, not a colleague's later one, and rolls back", async ({
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByText('Text is readable').waitFor();
  await template.patch({ colors: { accent: '#B3141F' } });
  await page.getByText('Revision 2 is newer').waitFor();
  await button(page, 'Publish revision 1').click();
  await expect.poll(() => template.published()).toBe(1);

  await button(page, 'Review it').click();
  await page.getByText('Colours › Accent').waitFor();
  await button(page, 'Publish revision 2').click();
  await expect.poll(() => template.published()).toBe(2);

  await button(page, 'Roll back').click();
  await button(page, 'Roll back to revision 1').click();
  await expect.poll(() => template.published()).toBe(1);

  await page.getByText('This is what apps get now.').waitFor();
  await button(page.getByRole('article').filter({ hasText: 'Revision 1' }), 'Withdraw').click();
  await button(dialog(page), 'Withdraw').click();
  await expect.poll(() => template.published()).toBeUndefined();
});

test("a release is scheduled in the operator's time zone, and called off", async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByText('At a time').click();
  const time = page.getByLabel('Date and time (Asia/Shanghai)');
  await time.fill('2001-02-01T08:00');
  await button(page, 'Schedule revision 1').click();
  await page.getByText('Choose a time in the future.').waitFor();

  await time.fill('2099-02-01T08:00');
  await button(page, 'Schedule revision 1').click();
  await button(page, 'Call off').click();
  await button(dialog(page), 'Call off').click();
  await page.getByText('Called off').waitFor();
  const { items } = await server.json<{ items: Release[] }>('GET', `${template.path}/releases`);
  expect(items.map(({ publish_at }) => Date.parse(publish_at))).toEqual([Date.UTC(2099, 1, 1)]);
});

test('a failed check leads to its field', async ({ visit, template }) => {
  await template.patch({ dark: { bubbles: { incoming: { text: '#333333' } } } });
  const page = await visit('ops-a', `${template.path}/publish`);
  await page.getByRole('link', { name: 'Dark mode › Bubbles › Incoming › Text' }).click();
  await field(page, '/dark/bubbles/incoming/text').locator('input:focus').waitFor();
});

test('undo takes back one revision, and restore all since', async ({ visit, template }) => {
  await template.patch({ colors: { accent: '#FF0000' } });
  await template.patch({ colors: { link: '#00AA00' } });
  const page = await visit('ops-a', `${template.path}/history`);
  await button(page, /Colours › Accent/).click();
  await page.getByRole('region', { name: 'Changes' }).getByText('#FF0000').waitFor();
  await button(page, 'Undo this change').click();
  await button(dialog(page), 'Undo this change').click();
  await dialog(page).waitFor({ state: 'detached' });
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#2B5FE3', link: '#00AA00' });

  await button(page, /Colours › Accent/).click();
  await button(page, 'Restore this revision').click();
  await button(dialog(page), 'Restore this revision').click();
  await page.getByText('Restored revision 2').waitFor();
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#FF0000', link: '#1F55D6' });
});

test('an undo that would overwrite a later edit shows it instead', async ({ visit, template }) => {
  await template.patch({ colors: { accent: '#FF0000' } });
  await template.patch({ colors: { accent: '#00AA00' } });
  const page = await visit('ops-a', `${template.path}/history?revision=2`);
  await button(page, 'Undo this change').click();
  await button(dialog(page), 'Undo this change').click();
  await dialog(page).getByText('#00AA00').waitFor();
  expect((await template.head()).revision).toBe(3);
});

test("a restore shows the colleague's value that it would replace", async ({ visit, template }) => {
  const page = await visit('ops-a', `${template.path}/history`);
  await button(page, 'Restore this revision').waitFor();
  await template.patch({ colors: { link: '#00AA00' } });
  await button(page, 'Restore this revision').click();
  await dialog(page).getByText('#00AA00').waitFor();
});
