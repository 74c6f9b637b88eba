/** The daily jobs, with no pointer and no jumping to an element. */
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { test } from './support/fixtures';
import {
  button,
  dialog,
  file,
  hasFocus,
  input,
  pictureWidths,
  saveStatus,
  tile,
} from './support/page';
import { svg } from './support/template';

const MAX_TABS = 80;

async function tabTo(target: Locator, key = 'Tab') {
  await target.waitFor();
  for (let count = 0; count < MAX_TABS; count++) {
    if (await hasFocus(target)) return;
    await target.page().keyboard.press(key);
  }
  throw new Error(`${key} does not reach ${target.toString()}`);
}

async function activate(target: Locator, key?: string) {
  await target.and(target.page().locator(':not(:disabled)')).waitFor();
  await tabTo(target, key);
  await target.page().keyboard.press('Enter');
}

const goTo = (page: Page, name: string) =>
  activate(page.getByRole('link', { name, exact: true }), 'Shift+Tab');

test('an edit, a replace, an undo and a publish', async ({ visit, template }) => {
  await template.upload({ 'icons/send.svg': svg(8) });
  const page = await visit('ops-a', template.path);
  await tabTo(input(page, '/colors/accent'));
  await page.keyboard.type('#B3141F');
  await saveStatus(page, 'Saved');

  await goTo(page, 'Files');
  await activate(tile(page, 'icons/send.svg'));
  const chooser = page.waitForEvent('filechooser');
  await activate(button(page, 'Replace'));
  await (await chooser).setFiles(file('new.svg', svg(16)));
  await expect.poll(() => hasFocus(tile(page, 'icons/send.svg'))).toBe(true);
  await expect.poll(() => pictureWidths(tile(page, 'icons/send.svg'))).toEqual([16]);

  await goTo(page, 'History');
  await activate(button(page, 'Undo this change'));
  await activate(button(dialog(page), 'Undo this change'));
  await page.getByRole('heading', { name: 'Revision 5' }).waitFor();

  await activate(page.getByRole('link', { name: 'Review for publishing' }));
  await activate(button(page, 'Publish revision 5'));
  await expect.poll(() => template.published()).toBe(5);
  expect([
    await template.valueAt('/colors/accent'),
    await template.fileText('icons/send.svg'),
  ]).toEqual(['#B3141F', svg(8)]);
});

test('a dialog gives the focus back, to the button of a menu too', async ({ visit, template }) => {
  const page = await visit('ops-a', template.path);
  const cancel = async (opener: Locator) => {
    await tabTo(button(dialog(page), 'Cancel'));
    await page.keyboard.press('Escape');
    await expect.poll(() => hasFocus(opener)).toBe(true);
  };
  await activate(button(page, 'Hold'));
  await cancel(button(page, 'Hold'));

  await activate(button(page, 'Actions for Lounge'), 'Shift+Tab');
  await expect.poll(() => hasFocus(page.getByRole('menuitem', { name: 'Rename' }))).toBe(true);
  await page.keyboard.press('Enter');
  await cancel(button(page, 'Actions for Lounge'));
});
