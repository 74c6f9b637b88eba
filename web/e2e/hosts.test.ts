/** Hosts dress a room from the example page, on another origin. */
import { readFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectAccessible } from './support/accessibility';
import { TestEdition } from './support/editions';
import { test as base } from './support/fixtures';
import { button, choose, file, loseNextAnswer } from './support/page';
import { listTheme, startExample, TestRoom } from './support/rooms';
import { png } from './support/template';

const HOSTILE = '<img src=x onerror=alert(1)>';
const SAVES = /\?base=/;

interface Fixtures {
  example: { origin: string; lanterns: string; night: string };
  room: TestRoom;
  open: (user: string) => Promise<Page>;
}

const test = base.extend<Fixtures>({
  example: [
    async ({ server }, use) => {
      const named = (en: string) => ({ listing: { name: { en } } });
      const [lanterns, night] = await Promise.all([
        listTheme(server, { starter: 'festive' }, named('Lanterns')),
        listTheme(server, { starter: 'dark' }, named(HOSTILE)),
      ]);
      const { origin, stop } = await startExample(server);
      await use({ origin, lanterns: lanterns.id, night: night.id });
      await stop();
    },
    { scope: 'file' },
  ],
  room: async ({ server, example, task }, use) => {
    const room = new TestRoom(server, `<b>茶室</b> ?#% ${task.id}`);
    await room.patch({ theme: example.lanterns });
    await use(room);
  },
  open: async ({ browser, example, room }, use) => {
    const faults: string[] = [];
    await use(async (user) => {
      const page = await browser.newPage({ viewport: { width: 390, height: 720 } });
      page.on('pageerror', (error) => faults.push(String(error.stack)));
      // As on plain http.
      await page.addInitScript('delete window.caches; delete Crypto.prototype.randomUUID');
      await page.goto(`${example.origin}/?${new URLSearchParams({ room: room.id, user })}`);
      await page.locator('#accent:enabled').waitFor();
      return page;
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

const accent = (page: Page) => page.getByLabel('Accent colour', { exact: true });

/** As far as the page can tell. A real one would take the next click. */
const openColorDialog = (page: Page) =>
  accent(page).evaluate((input) => input.dispatchEvent(new Event('click')));

const status = (page: Page, text: string) =>
  page.getByRole('status').getByText(text, { exact: true }).waitFor();

/** Has the page check at once, as it does when it is shown again, until `read` gives the value. */
const eventually = <T>(page: Page, read: () => Promise<T>) =>
  expect.poll(() => page.evaluate('dispatchEvent(new Event("online"))').then(read), {
    interval: 200,
  });

/** The page keeps the catalogue that it has. Its checks never overlap, so none is left on its way. */
async function freezeCatalogue(page: Page) {
  let isFrozen = false;
  await page.route(/\/themes\?/, (route) => route.abort().then(() => (isFrozen = true)));
  await eventually(page, () => Promise.resolve(isFrozen)).toBe(true);
}

const property = (page: Page, name: string) =>
  page.locator('#room').evaluate((room, it) => getComputedStyle(room).getPropertyValue(it), name);

const expectAccent = (page: Page, color: string) =>
  eventually(page, async () => (await property(page, '--tk-colors-accent')).toLowerCase()).toBe(
    color,
  );

/** Of the picture that is really behind the messages, or 0. */
const wallpaperWidth = (page: Page) =>
  page.locator('#room').evaluate(async (room) => {
    const src = /url\("(.*?)"\)/.exec(getComputedStyle(room).backgroundImage)?.[1] ?? '';
    const image = Object.assign(new Image(), { src });
    await image.decode().catch(() => {});
    return image.naturalWidth;
  });

const keptImages = (page: Page) =>
  page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const looks = (await done(indexedDB.open('themekeep'))).transaction('looks');
    const all = (await done(looks.objectStore('looks').getAll())) as {
      value: { images: object };
    }[];
    return all.flatMap(({ value }) => Object.keys(value.images)).length;
  });

test('two hosts merge different fields, and settle the same one', async ({
  open,
  room,
  example,
}) => {
  const [a, b] = await Promise.all([open('host-a'), open('host-b')]);
  expect(await a.getByRole('heading', { level: 1 }).textContent()).toBe(room.id);

  // B's colour dialog is open while A picks a theme and a wallpaper.
  await openColorDialog(b);
  await a.getByRole('radio', { name: HOSTILE }).check();
  await choose(a, 'Upload a wallpaper', file('wall.png', png(48, 32)));
  await eventually(b, () => wallpaperWidth(b)).toBe(48);
  await eventually(a, () => keptImages(a)).toBe(1);
  await a.evaluate("import('/themekeep.js').then(({ connect }) => connect('').forget())");
  expect(await keptImages(a)).toBe(0);
  await accent(b).fill('#1e88e5');
  await eventually(a, () => accent(a).inputValue()).toBe('#1e88e5');
  expect(await room.read()).toMatchObject({
    theme: example.night,
    overrides: {
      colors: { accent: '#1e88e5' },
      background: { image: expect.any(String) as string },
    },
  });

  for (const [theirs, choice, settled] of [
    ['#43a047', /Keep mine\s*#8e24aa/, '#8e24aa'],
    ['#fb8c00', /Take theirs\s*#fb8c00/, '#fb8c00'],
  ] as const) {
    // A's colour reaches B's page behind the open dialog, which does not make it seen.
    await openColorDialog(b);
    await openColorDialog(a);
    await accent(a).fill(theirs);
    await expectAccent(b, theirs);
    await accent(b).evaluate((input: HTMLInputElement) => {
      input.value = '#8e24aa';
      input.dispatchEvent(new Event('change'));
    });
    await status(b, 'Needs your choice');
    expect((await room.read()).overrides.colors?.accent).toBe(theirs);
    if (settled !== theirs) await expectAccessible(b);
    await button(b, choice).click();
    await status(b, 'Saved');
    expect((await room.read()).overrides.colors?.accent).toBe(settled);
    await eventually(a, () => accent(a).inputValue()).toBe(settled);
  }

  await button(a, 'Remove the wallpaper').click();
  await eventually(b, () => keptImages(b)).toBe(0);
  expect(await wallpaperWidth(b)).toBe(0);
  await choose(a, 'Upload a wallpaper', file('wall.png', 'no picture'));
  await status(a, 'Not saved');
  expect(await a.getByRole('alert').textContent()).toMatch(/picture/);
});

test('a lost answer is asked for again, also when the pass ends meanwhile', async ({
  open,
  room,
}) => {
  const [page, expired] = await Promise.all([open('host-a'), room.expiredPass('host-a')]);
  const { revision } = await room.read();
  const sent: (string | undefined)[][] = [];
  await page.route(SAVES, async (route) => {
    const headers = route.request().headers();
    sent.push([route.request().url(), headers['idempotency-key'], headers.authorization]);
    if (sent.length === 1) return route.fetch().then(() => route.abort());
    if (sent.length === 2) headers.authorization = `Bearer ${expired}`;
    return route.fulfill({ response: await route.fetch({ headers }) });
  });

  await accent(page).fill('#1e88e5');

  await expectAccent(page, '#1e88e5');
  await status(page, 'Saved');
  const [url, key, pass] = sent[0] ?? [];
  expect(sent).toEqual([
    [url, key, pass],
    [url, key, pass],
    [url, key, expect.any(String)],
  ]);
  expect(sent[2]?.[2]).not.toBe(pass);
  expect((await room.read()).revision).toBe(revision + 1);
});

test('a host claims an edition and wears it, and the others are told why they cannot', async ({
  server,
  open,
  room,
}) => {
  const jade = await listTheme(server, { starter: 'light' }, { listing: { name: { en: 'Jade' } } });
  const edition = new TestEdition(jade);
  const [a, b] = await Promise.all([open('host-a'), open('host-b')]);
  const radio = (page: Page) => page.getByRole('radio', { name: 'Jade' });
  const stock = (page: Page) =>
    eventually(page, () => page.locator(`#stock-${jade.id}`).textContent());
  const alert = (page: Page, text: string) => page.getByRole('alert').getByText(text).waitFor();

  await freezeCatalogue(b);
  await edition.put({ stock: 2, opens_at: '2099-01-01T00:00:00Z' });
  await radio(b).click();
  await alert(b, 'Claim one to wear it');
  expect(await b.getByRole('radio', { name: 'Lanterns' }).isChecked()).toBe(true);
  await b.unrouteAll();

  await stock(a).toMatch(/^Opens .*209[89]/);
  await button(a, 'Claim Jade').click();
  await alert(a, 'not open yet');
  await edition.put({ stock: 2 });
  await edition.claim('somebody');
  await stock(a).toBe('1 of 2 left');
  await stock(b).toBe('1 of 2 left');
  await eventually(a, () => radio(a).isDisabled()).toBe(true);
  await expectAccessible(a);

  await freezeCatalogue(b);
  await loseNextAnswer(a, 'POST');
  await button(a, 'Claim Jade').click();
  await stock(a).toBe('Yours: no. 2 of 2');
  await radio(a).check();
  await expect.poll(() => room.read()).toMatchObject({ theme: jade.id });
  await button(b, 'Claim Jade').click();
  await alert(b, 'sold out');
  await b.unrouteAll();
  await stock(b).toBe('Sold out');

  // The room's other host needs no claim to go on dressing it.
  await accent(b).fill('#1e88e5');
  await expectAccent(a, '#1e88e5');
  await a.reload();
  await stock(a).toBe('Yours: no. 2 of 2');
});

test('with the server gone, a reload shows the room, and a save waits', async ({
  server,
  open,
  room,
}) => {
  const page = await open('host-a');
  await choose(page, 'Upload a wallpaper', file('wall.png', png(48, 32)));
  await eventually(page, () => wallpaperWidth(page)).toBe(48);
  await status(page, 'Saved');
  const sent = new Set<string>();
  page.on('request', (request) => {
    if (request.method() === 'PATCH')
      sent.add(request.url() + request.headers()['idempotency-key']);
  });

  await server.kill();
  await accent(page).fill('#1e88e5');
  await status(page, 'Offline. Your changes will be sent later');
  await expect.poll(() => sent.size).toBe(1);
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();

  await status(page, 'Offline. Your changes will be sent later');
  expect(await wallpaperWidth(page)).toBe(48);
  expect(await page.getByRole('radio', { name: 'Lanterns' }).isChecked()).toBe(true);
  expect(await accent(page).inputValue()).toBe('#1e88e5');

  await server.start();
  await expectAccent(page, '#1e88e5');
  await status(page, 'Saved');
  expect(sent.size).toBe(1);

  await room.delete();
  await eventually(page, () => keptImages(page)).toBe(0);
  await expectAccent(page, '');
});

test('the manual’s script is a working picker', async ({ server, browser, example }) => {
  const script = readFileSync('../docs/rooms.md', 'utf8').split('```js')[1]?.split('```')[0] ?? '';
  const page = await browser.newPage({ bypassCSP: true });
  await page.goto(`${example.origin}/a-page-without-scripts`);
  const content = script.replaceAll('http://127.0.0.1:8080', server.url);
  await page.addScriptTag({ type: 'module', content });

  await button(page, 'Lanterns').click();

  await expect
    .poll(() => page.locator('body').getAttribute('style'))
    .toContain('--tk-colors-accent');
  expect((await new TestRoom(server, 'lounge').read()).theme).toBe(example.lanterns);
  await page.close();
});

test('the example gives no pass to another site', async ({ example }) => {
  const ask = (headers: Record<string, string>) =>
    new Promise<IncomingMessage>((resolve) =>
      get(`${example.origin}/pass?room=a&user=b`, { method: 'POST', headers }, resolve),
    ).then((response) => response.resume().statusCode);
  expect(await ask({ Origin: example.origin })).toBe(201);
  expect(await ask({ Origin: 'http://other.example' })).toBe(403);
  expect(await ask({ Host: 'other.example' })).toBe(403);
});
