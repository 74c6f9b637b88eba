/** Variants: what they inherit and own, and updates from their parent. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectAccessible, expectAccessibleEverywhere } from './support/accessibility';
import { TestEdition } from './support/editions';
import { test } from './support/fixtures';
import {
  button,
  delayNext,
  dialog,
  expectValue,
  field,
  input,
  openSection,
  openTab,
  saveStatus,
  tile,
} from './support/page';
import { svg, TestTemplate } from './support/template';

const [ACCENT, LINK] = ['/colors/accent', '/colors/link'];
const [JADE, GOLD] = ['#00614A', '#7A5C00'];

const expectOrigin = (page: Page, path: string, origin: string) =>
  expect.poll(() => field(page, path).locator('[data-origin]').textContent()).toBe(origin);

const reset = (page: Page, path: string) => button(field(page, path), /^Reset/).click();

test('a variant marks what is its own, and a reset loses no typing', async ({
  visit,
  server,
  template: parent,
}) => {
  await parent.patch({
    tokens: { brand: { red: '#CC0000' } },
    listing: { name: { en: 'Lounge' } },
  });
  await parent.upload({ 'a.svg': svg(8), 'b.svg': svg(9) });
  const config = { colors: { accent: JADE }, tokens: null };
  const jade = await TestTemplate.create(server, { name: 'Jade', parent: parent.id, config });
  await jade.upload({ 'a.svg': svg(10) });
  await server.request('DELETE', `${jade.path}/assets/b.svg?base=2`);
  const page = await visit('ops-b', jade.path);
  await expectOrigin(page, ACCENT, 'Own');
  await expectOrigin(page, LINK, 'Inherited');

  // Typing that was refused is in the way in its own field, and stays put beside another's reset.
  await input(page, LINK).fill('#12');
  await Promise.all([page.getByText('What you typed is not saved').waitFor(), reset(page, LINK)]);
  await reset(page, ACCENT);
  await expectOrigin(page, ACCENT, 'Inherited');
  await expectValue(page, ACCENT, '#2B5FE3');
  await expectValue(page, LINK, '#12');

  // What is typed while a reset is on its way comes after it.
  await input(page, LINK).fill(GOLD);
  const answer = await delayNext(page, /\/reset\?/, 'answer');
  await reset(page, LINK);
  await answer.caught;
  await input(page, LINK).fill(JADE);
  answer.release();
  await saveStatus(page, 'Saved');
  expect(await jade.valueAt(LINK)).toBe(JADE);

  await jade.patch({ colors: { surface: '#FAFAFA' } });
  await expectOrigin(page, '/colors/surface', 'Own');
  await parent.patch({ colors: { accent: GOLD, link: GOLD } });
  await page.evaluate(() =>
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true })),
  );
  await page.getByRole('banner').getByText('Behind').waitFor();
  await server.request('POST', `${parent.path}/variants/update`, { body: { revision: 4 } });
  await expectValue(page, ACCENT, GOLD);
  await expectOrigin(page, ACCENT, 'Inherited');
  await expectOrigin(page, LINK, 'Own');
  expect(await page.getByRole('banner').getByText('Behind').count()).toBe(0);
  await expectAccessibleEverywhere(page);

  await openSection(page, 'Tokens');
  await expectOrigin(page, '/tokens/brand/red', 'Removed');
  await reset(page, '/tokens/brand/red');
  await expectValue(page, '/tokens/brand/red', '#CC0000');

  // A tag counts before it is entered, also where it begins like another.
  await openSection(page, 'Listing');
  await page.getByPlaceholder('Add a tag').pressSequentially('calm,calmer');
  await saveStatus(page, 'Saved');
  expect(await jade.valueAt('/listing/tags')).toEqual(['calm', 'calmer']);
  await button(page, '3 own values').click();
  await button(dialog(page), /^Reset Listing › Tags/).click();
  await expect.poll(() => jade.valueAt('/listing/tags')).toBeUndefined();
  await button(dialog(page), 'Close').click();

  await openTab(page, 'Files');
  await button(page, /^Reset b\.svg/).click();
  await button(dialog(page), 'Reset to the parent’s').click();
  await tile(page, 'b.svg').getByText('Inherited').waitFor();
  await tile(page, 'a.svg').getByText('Own').click();
  await button(dialog(page), 'Reset to the parent’s').click();
  await dialog(page).getByText('In the parent').waitFor();
  await button(dialog(page), 'Reset to the parent’s').click();
  await tile(page, 'a.svg').getByText('Inherited').waitFor();
  expect(await jade.fileText('a.svg')).toBe(svg(8));

  await openTab(page, 'History');
  await button(page, /Reset Files › a\.svg to the parent’s/).waitFor();
  await button(page, /Updated from the parent’s revision 4/).waitFor();
});

test('an update does what its dialog showed, or says which variant stops it', async ({
  visit,
  server,
  template: parent,
}) => {
  const config = { colors: { accent: JADE } };
  const jade = await TestTemplate.create(server, { name: 'Jade', parent: parent.id, config });
  const copy = await TestTemplate.create(server, { name: 'Old copy', from: parent.id });
  await copy.patch({ colors: { link: JADE } });
  const page = await visit('ops-b', `${parent.path}/variants`);
  const card = (name: string) => page.getByRole('article', { name });
  await card('Jade').getByText(JADE).waitFor();

  await button(page, 'Adopt a copy').click();
  await dialog(page).getByRole('combobox').fill('old');
  await page.getByRole('option', { name: 'Old copy' }).click();
  await dialog(page).getByText('1 difference will be its own.').waitFor();
  // Nothing that the dialog shows depends on this.
  await new TestEdition(copy).put({ stock: 5 });
  await button(dialog(page), 'Adopt').click();
  await card('Old copy').getByRole('link', { name: 'Colours › Link' }).waitFor();

  await parent.patch({ colors: { accent: GOLD, surface: '#FFF0F0' } });
  await page.getByText('2 variants · 2 behind').waitFor();
  await expectAccessibleEverywhere(page);
  const hold = await server.json<{ token: string }>('POST', `${jade.path}/hold`, { body: {} });
  await button(page, 'Update variants').click();
  const culprit = dialog(page).getByRole('link', { name: 'Jade' });
  expect(await culprit.getAttribute('href')).toBe(jade.path);
  await server.request('DELETE', `${jade.path}/hold`, { headers: { 'Hold-Token': hold.token } });
  await button(dialog(page), 'Check again').click();
  await dialog(page).getByRole('group', { name: 'Keeps its own' }).getByText(JADE).waitFor();
  await dialog(page).getByRole('group', { name: 'Changes' }).getByText('#FFF0F0').waitFor();
  await expectAccessible(page);

  // Meanwhile the parent moves on, and a colleague gives the copy an accent of its own.
  await parent.patch({ colors: { surface: '#000000' } });
  await copy.patch({ colors: { accent: '#111111' } });
  await dialog(page).getByText('Revision 3 is newer').waitFor();
  await button(dialog(page), 'Update 2 variants').click();
  await dialog(page).getByText('nothing was done').waitFor();
  expect((await jade.head()).parent?.revision).toBe(1);
  await button(dialog(page), 'Update 2 variants').click();
  await dialog(page).waitFor({ state: 'detached' });
  expect(await jade.valueAt('/colors')).toMatchObject({ accent: JADE, surface: '#FFF0F0' });
  expect(await copy.valueAt('/colors')).toMatchObject({ accent: '#111111', surface: '#FFF0F0' });

  await button(page, 'Detach Old copy').click();
  await button(dialog(page), 'Detach').click();
  await card('Old copy').waitFor({ state: 'detached' });
  expect((await copy.head()).parent).toBeNull();

  const viewer = await visit('guest', `${parent.path}/variants?new`);
  await viewer.getByRole('article', { name: 'Jade' }).waitFor();
  expect(await viewer.getByRole('main').getByRole('button').count()).toBe(0);
  expect(await dialog(viewer).count()).toBe(0);
  await viewer.getByRole('link', { name: 'Colours › Accent' }).click();
  await expectOrigin(viewer, ACCENT, 'Own');
  expect(await button(viewer, /^Reset/).count()).toBe(0);
});
