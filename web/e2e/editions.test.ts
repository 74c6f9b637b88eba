/** The Edition tab. Its pages are in Asia/Shanghai, eight hours ahead of UTC. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectAccessibleEverywhere } from './support/accessibility';
import { TestEdition } from './support/editions';
import { test } from './support/fixtures';
import { button, dialog, loseNextAnswer, openTab } from './support/page';
import { TestRoom } from './support/rooms';

const HOSTILE = '<b>张三</b> & ?#%';

const term = (page: Page, name: string) => dialog(page).getByLabel(name);
const expectState = (page: Page, state: string | RegExp) =>
  page.getByRole('status').getByText(state, { exact: true }).waitFor();
const numbers = (page: Page) => page.locator('tbody td:first-child').allTextContents();

test('an edition is made, changed and removed, and no colleague’s change is lost', async ({
  visit,
  template,
}) => {
  const edition = new TestEdition(template);
  const [page, viewer] = await Promise.all([
    visit('ops-a', template.path),
    visit('guest', `${template.path}/edition`),
  ]);
  await openTab(page, 'Edition');
  await button(page, 'Make an edition').click();
  await term(page, 'Stock').fill('many');
  await button(page, 'Create').click();
  await dialog(page).getByText('Enter a whole number').waitFor();
  await term(page, 'Stock').fill('５０');
  await term(page, 'Opens (Asia/Shanghai)').fill('2099-02-01T20:00');
  await term(page, 'Closes').fill('2099-02-01T19:00');
  await button(page, 'Create').click();
  await dialog(page).getByText('It must close after it opens.').waitFor();
  await term(page, 'Closes').fill('');
  await loseNextAnswer(page, 'PUT');
  await button(page, 'Create').click();
  await dialog(page).getByText('The server cannot be reached').waitFor();
  await button(page, 'Create').click();
  await dialog(page).waitFor({ state: 'detached' });
  await expectState(viewer, 'Not live yet');
  expect(await button(viewer, /edition/).count()).toBe(0);
  await template.publish(1);
  await expectState(viewer, /^Opens Feb 1, 2099, 8:00\sPM GMT\+8$/);

  // A colleague's change reaches the page behind the form, which does not make it seen.
  await button(page, 'Change the edition').click();
  await term(page, 'Stock').fill('60');
  await edition.put({ stock: 80, opens_at: '2099-02-01T13:00:30Z' });
  await page.getByText('0 of 80 claimed').waitFor();
  expect(await term(page, 'Opens').inputValue()).toBe('2099-02-01T20:00');
  await button(page, 'Save').click();
  await dialog(page).getByText('50 → 80').waitFor();
  await button(page, 'Save').click();
  await expectAccessibleEverywhere(page);
  expect(await edition.read()).toMatchObject({ stock: 80 });
  await term(page, 'Replace theirs').check();
  await button(page, 'Save').click();
  await page.getByText('0 of 60 claimed').waitFor();
  expect(Date.parse((await edition.read()).opens_at ?? '')).toBe(
    Date.parse('2099-02-01T13:00:30Z'),
  );

  await button(page, 'Change the edition').click();
  await edition.remove();
  await page.getByText('This theme is free for every room').waitFor();
  await button(page, 'Save').click();
  await dialog(page).getByText('It was removed while this form was open').waitFor();
  await term(page, 'Make it again').check();
  await button(page, 'Create').click();

  await button(page, 'Remove the edition').click();
  await edition.put({ stock: 7, closes_at: '2099-03-01T00:00:00Z' });
  await button(dialog(page), 'Remove the edition').click();
  await dialog(page)
    .getByText(/Mar 1, 2099, 8:00\sAM GMT\+8/)
    .waitFor();
  await button(dialog(page), 'Remove the edition').click();
  await viewer.getByText('This theme is free for every room').waitFor();
});

test('a rush is shown as it goes, and moves nothing that is being read or typed', async ({
  server,
  visit,
  template,
}) => {
  const edition = new TestEdition(template);
  await template.publish(1);
  await new TestRoom(server, 'early').patch({ theme: template.id });
  const page = await visit('ops-a', `${template.path}/edition`);
  await page.getByText('make an edition before its theme goes live').waitFor();
  // The sale goes by the server's clock, whatever the operator's says.
  await page.clock.setSystemTime('2100-01-01');
  await edition.put({ stock: 100, closes_at: '2099-01-01T00:00:00Z' });
  await expectState(page, 'Selling');

  await button(page, 'Remove the edition').click();
  await edition.claim(HOSTILE);
  await button(dialog(page), 'Remove the edition').click();
  await dialog(page).getByText('Somebody has claimed it by now').waitFor();
  await button(page, 'Cancel').click();

  await button(page, 'Change the edition').click();
  await term(page, 'Stock').fill('30');
  expect(await edition.rush('first-', 49)).toBe(49);
  await page.getByText('50 of 100 claimed').waitFor();
  await page.keyboard.press('Enter');
  await dialog(page).getByText('50 claimed by now').waitFor();
  await term(page, 'Stock').fill('120');
  await button(page, 'Save').click();

  await expect.poll(async () => (await numbers(page))[0]).toBe('50');
  await button(page, 'Load more').click();
  const read = Array.from({ length: 40 }, (_, at) => String(50 - at));
  await expect.poll(() => numbers(page)).toEqual(read);
  expect(await edition.rush('second-', 150)).toBe(70);
  await expectState(page, 'Sold out');
  expect(await numbers(page)).toEqual(read);
  await button(page, 'Show 70 newer claims').click();
  await expect.poll(async () => (await numbers(page))[0]).toBe('120');

  await page.getByRole('searchbox').fill(HOSTILE);
  await expect.poll(() => numbers(page)).toEqual(['1']);
  await page.getByRole('cell', { name: HOSTILE }).waitFor();
  await edition.put({ stock: 121, closes_at: '2020-01-01T00:00:00Z' });
  await expectState(page, 'Closed');
  await button(page, '切换到中文').click();
  await page.getByText('已领取 120 / 121').waitFor();
  await expectAccessibleEverywhere(page);

  await page.route(/\/edition$/, (route) => route.abort());
  await page.getByText('暂时无法刷新').waitFor();
});
