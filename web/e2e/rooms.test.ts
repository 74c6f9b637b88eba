/** What operators do for rooms: list a theme, say what may change, and review the outcome. */
import { expect } from 'vitest';
import type { Room } from '@/api/types';
import { expectAccessibleEverywhere } from './support/accessibility';
import { test } from './support/fixtures';
import {
  button,
  dialog,
  expectFill,
  input,
  openTab,
  part,
  pictureWidths,
  saveStatus,
} from './support/page';
import type { Server } from './support/server';
import { png, TestTemplate } from './support/template';

const FILL = '/bubbles/outgoing/background';
const config = {
  colors: { accent: '#000080' },
  bubbles: {
    outgoing: { background: '{colors.accent}', text: 'auto', time: 'auto', link: 'auto' },
  },
};

async function liveTheme(server: Server, name: string) {
  const customizable = ['/colors/accent', '/background'];
  const theme = await TestTemplate.create(server, { name, config: { ...config, customizable } });
  await theme.publish(1);
  return theme;
}

/** A room as the app's server sees it. */
function roomOf(server: Server, id: string) {
  const path = `/rooms/${encodeURIComponent(id)}`;
  return {
    read: () => server.json<Room>('GET', path),
    dress: (body: unknown) => server.request('PATCH', path, { body, headers: { 'If-Match': '*' } }),
    upload: (body: Blob) => server.json<{ value: string }>('POST', `${path}/images`, { body }),
  };
}

test('a theme is listed, opened to rooms and tried as one', async ({ server, visit }) => {
  const template = await TestTemplate.create(server, { name: 'Lounge', config });
  const page = await visit('ops-a', `${template.path}?field=/listing`);
  await page.getByText('will not be in the catalogue').waitFor();
  await input(page, '/listing/name/en').fill('Lounge');
  await page.getByText('will be in the catalogue once it is published').waitFor();
  await page.getByLabel('Another language').fill('pt_br');
  await page.keyboard.press('Enter');
  await input(page, '/listing/name/pt-BR').fill('Sala');
  await page.getByPlaceholder('Add a tag').pressSequentially('calm,blue,');
  await expectAccessibleEverywhere(page);

  await button(page, 'Customizable').click();
  await button(page, 'Fields of Colours').click();
  await page.getByRole('checkbox', { name: 'Colours › Accent' }).check();
  await page.getByRole('checkbox', { name: 'Header', exact: true }).check();
  await saveStatus(page, 'Saved');
  await expectAccessibleEverywhere(page);
  const saved = await template.head();
  expect(saved.config).toEqual({
    ...config,
    listing: { name: { en: 'Lounge', 'pt-BR': 'Sala' }, tags: ['calm', 'blue'] },
    customizable: ['/colors/accent', '/header'],
  });

  await page.getByText('Try as a room').click();
  await input(page, '/colors/accent').fill('#008000');
  await expectFill(page, FILL, 'rgb(0, 128, 0)');
  expect(await page.locator('[data-field]').count()).toBe(4);
  await page.getByText('Form', { exact: true }).click();
  await expectFill(page, FILL, 'rgb(0, 0, 128)');
  await saveStatus(page, 'Saved');
  expect((await template.head()).revision).toBe(saved.revision);
});

test('a reset removes only what its dialog showed', async ({ server, visit }) => {
  const theme = await liveTheme(server, 'Night');
  const id = '../a/<b>50%?#';
  const room = roomOf(server, id);
  await room.dress({ theme: theme.id, overrides: { colors: { accent: '#008000' } } });
  await roomOf(server, 'elsewhere').dress({ theme: (await liveTheme(server, 'Day')).id });

  const page = await visit('ops-a', `${theme.path}/publish`);
  await button(page, 'Withdraw').click();
  await dialog(page).getByText('1 room uses this theme.').waitFor();
  await button(dialog(page), 'Cancel').click();
  await openTab(page, '1 room');
  await page.getByRole('cell', { name: id, exact: true }).waitFor();
  expect(await button(page, /^Review /).count()).toBe(1);
  await expectAccessibleEverywhere(page);

  await button(page, `Review ${id}`).click();
  await expectFill(dialog(page), FILL, 'rgb(0, 128, 0)');
  await room.dress({ overrides: { colors: { accent: '#800000' } } });
  await dialog(page).getByText('The room has changed since').waitFor();
  await dialog(page).getByText('#008000').waitFor();
  await button(dialog(page), 'Show it as it is now').click();
  await dialog(page).getByText('#800000').waitFor();
  await button(dialog(page), 'Reset the room').click();
  await dialog(page).getByText('cannot be brought back').waitFor();
  await room.dress({ overrides: { background: { color: '#ABCDEF' } } });
  await button(dialog(page), 'Reset the room').click();
  await dialog(page).getByText('This changed while the dialog was open').waitFor();
  await dialog(page).getByText('#ABCDEF').waitFor();
  expect((await room.read()).revision).toBe(3);

  await button(dialog(page), 'Reset the room').click();
  await page.getByText('The room has been reset.').waitFor();
  const { theme: kept, overrides } = await room.read();
  expect([kept, overrides]).toEqual([theme.id, {}]);
});

test('a room that shows no picture can be rid of those that it keeps', async ({
  server,
  visit,
}) => {
  const room = roomOf(server, 'quiet');
  await room.dress({ theme: (await liveTheme(server, 'Walls')).id });
  const { value } = await room.upload(new Blob([png(64, 48)]));

  const page = await visit('ops-a', '/rooms');
  await button(page, 'Review quiet').click();
  await button(dialog(page), 'Reset the room').click();
  await dialog(page).getByText('every picture that the room has uploaded').waitFor();
  await button(dialog(page), 'Reset the room').click();
  await page.getByText('The room has been reset.').waitFor();

  await expect(room.dress({ overrides: { background: { image: value } } })).rejects.toThrow(
    'invalid_config',
  );
});

test('an admin finds a room, and takes its picture down', async ({ server, visit }) => {
  const theme = await liveTheme(server, 'Walls');
  const room = roomOf(server, ' 房间 7');
  const { value } = await room.upload(new Blob([png(64, 48)]));
  await room.dress({ theme: theme.id, overrides: { background: { image: value } } });

  const page = await visit('ops-admin', '/admin/takedown');
  const url = `${(await room.read()).url}/pictures/${value.split('/')[1]}?w=640`;
  await page.getByLabel('public URL').fill(url);
  await button(page, 'Find the file').click();
  await dialog(page).getByRole('link', { name: '房间 7' }).waitFor();
  await button(dialog(page), 'Cancel').click();

  await openTab(page, 'Rooms');
  await page.getByRole('searchbox', { name: 'Room' }).fill(' 房间 7');
  await expect.poll(() => button(page, /^Review /).count()).toBe(1);
  await button(page, /^Review /).click();
  await expect.poll(() => pictureWidths(dialog(page))).toEqual([64]);
  await part(dialog(page), '/background/image').locator('[style*="/looks/"]').waitFor();
  await expectAccessibleEverywhere(page);

  await button(dialog(page), 'Take down picture 1').click();
  await dialog(page).getByText('In use').waitFor();
  await dialog(page).getByLabel('Reason').fill('Reported');
  await button(dialog(page), 'Take down').click();
  await dialog(page).getByText('The file has been taken down').waitFor();
  await page.keyboard.press('Escape');
  await dialog(page).getByRole('group', { name: 'Picture 1' }).getByText('Taken down').waitFor();
  await button(dialog(page), 'URLs to purge').click();
  await dialog(page).getByText('to purge from your CDN').waitFor();
});
