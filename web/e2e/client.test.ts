/** The JavaScript client as the binary serves it: in Node.js, where it can keep nothing, and on a page. */
import { afterEach, expect, vi } from 'vitest';
import type * as Client from '../client/themekeep';
import { TestEdition } from './support/editions';
import { test as base } from './support/fixtures';
import { listTheme, TestRoom } from './support/rooms';
import type { Server } from './support/server';
import { png, svg, TestTemplate } from './support/template';

const THEME = {
  listing: { name: { de: 'Laternen', en: 'Lanterns', 'zh-Hans': '灯笼', 'zh-Hant': '燈籠' } },
  customizable: ['/colors', '/background'],
  colors: { accent: '#111111', text: '#222222' },
  dark: { colors: { text: '#EEEEEE' } },
};

interface Fixtures {
  theme: TestTemplate;
  themekeep: Client.Themekeep;
  stored: TestRoom;
  room: Client.Room;
}

const test = base.extend<Fixtures>({
  theme: [
    async ({ server }, use) => use(await listTheme(server, { slug: 'lanterns' }, THEME)),
    { scope: 'file' },
  ],
  themekeep: async ({ server }, use) => {
    const source = await (await fetch(`${server.url}/client/themekeep.js`)).text();
    const url = `data:text/javascript,${encodeURIComponent(source)}`;
    const client = (await import(/* @vite-ignore */ url)) as typeof Client;
    expect(Object.keys(client).sort()).toEqual(['ThemekeepError', 'connect']);
    await use(client.connect(server.url, { interval: 3_600_000 }));
  },
  stored: async ({ server, theme, task }, use) => {
    const stored = new TestRoom(server, `a/${task.id}`);
    await stored.patch({ theme: theme.id });
    await use(stored);
  },
  room: async ({ themekeep, stored }, use) => {
    const room = await themekeep.room(stored.id, { user: 'a', pass: () => stored.pass('a') });
    await room.refresh();
    await use(room);
    room.close();
  },
});

const realFetch = fetch;
afterEach(() => void vi.unstubAllGlobals());

/** Gives the statuses of the client's saves. `instead` may answer in the server's place. */
function watchRequests(instead?: (url: string) => Response | undefined) {
  const log: { url: string; status: number }[] = [];
  vi.stubGlobal('fetch', async (url: string, options?: RequestInit) => {
    const isClients = options?.credentials === 'omit';
    const response = (isClients && instead?.(url)) || (await realFetch(url, options));
    if (isClients) log.push({ url, status: response.status });
    return response;
  });
  return () => log.filter(({ url }) => url.includes('?base=')).map(({ status }) => status);
}

/** The server gets that save, and then `act` runs. */
function afterNextSave(act: () => unknown) {
  vi.stubGlobal('fetch', async (url: string, options?: RequestInit) => {
    const response = await realFetch(url, options);
    if (url.includes('?base=')) {
      vi.unstubAllGlobals();
      await act();
    }
    return response;
  });
}

const problem = (status: number, code: string, headers = {}) =>
  Response.json(
    { status, code, detail: code },
    { status, headers: { 'Content-Type': 'application/problem+json', ...headers } },
  );

async function unlistedTheme(server: Server, customizable = THEME.customizable) {
  const config = { colors: THEME.colors, customizable };
  const template = await TestTemplate.create(server, { name: 'Unlisted', config });
  await template.publish(1);
  await expect.poll(() => template.published()).toBe(1);
  return template;
}

const colors = (colors: Record<string, string | null>) => ({ overrides: { colors } });

test('a host’s quick saves never conflict with each other', async ({ room, stored }) => {
  const saves = watchRequests();
  const [dialog, other] = [room.edit(), room.edit()];
  const shades = Array.from({ length: 100 }, (_, at) => `#0000${String(at).padStart(2, '0')}`);

  const dragged = await Promise.all(shades.map((accent) => dialog.save(colors({ accent }))));
  expect(dragged.at(-1)).toBe('saved');
  expect(await other.save({ theme: 'lanterns', ...colors({ accent: '#ABCDEF' }) })).toBe('saved');
  expect(await dialog.save({ theme: null, overrides: null })).toBe('saved');

  expect(saves()).toEqual([200, 200, 200]);
  expect(await stored.read()).toMatchObject({ theme: null });
  expect(room.state).toMatchObject({ overrides: {}, unsaved: 0, conflicts: [] });
});

test('neither a poll nor an own save makes another’s change seen', async ({ room, stored }) => {
  const edit = room.edit();
  await stored.patch(colors({ text: '#333333' }));
  expect(await edit.save(colors({ accent: '#0000FF' }))).toBe('saved');
  await room.refresh();

  expect(await edit.save(colors({ text: '#444444', link: '#555555' }))).toBe('conflict');
  const [shown] = room.state.conflicts;
  expect(room.state.conflicts).toMatchObject([
    { path: '/overrides/colors/text', mine: '#444444', theirs: '#333333' },
  ]);

  // Keeping mine overrules only the value that was shown.
  await stored.patch(colors({ text: '#666666' }));
  await shown?.keepMine();
  expect(room.state.conflicts).toMatchObject([{ mine: '#444444', theirs: '#666666' }]);
  await room.state.conflicts[0]?.takeTheirs();
  const { overrides } = await stored.read();
  expect(overrides).toEqual({ colors: { accent: '#0000FF', text: '#666666', link: '#555555' } });
});

test('a base that the server has forgotten neither loses nor overwrites', async ({
  room,
  stored,
}) => {
  // The room hears of nothing until it saves.
  room.look.close();
  await room.refresh();
  const edit = room.edit();
  for (let at = 10; at < 80; at += 1) await stored.patch(colors({ text: `#0000${at}` }));
  const saves = watchRequests();

  expect(await edit.save(colors({ accent: '#0000FF' }))).toBe('saved');
  expect(await edit.save(colors({ text: '#444444' }))).toBe('conflict');

  expect(saves()).toEqual([422, 200]);
  expect((await stored.read()).overrides).toEqual({
    colors: { text: '#000079', accent: '#0000FF' },
  });
});

test('a refused save says why, and holds up no other', async ({ room }) => {
  const edit = room.edit();
  await expect(edit.save(colors({ accent: 'nonsense' }))).rejects.toMatchObject({
    code: 'invalid_config',
    errors: [{ path: '/overrides/colors/accent' }],
  });
  expect(room.state).toMatchObject({ overrides: {}, unsaved: 0, error: { status: 422 } });
  await expect(edit.save({ theme: crypto.randomUUID() })).rejects.toMatchObject({
    code: 'theme_unavailable',
  });
  expect(await edit.save(colors({ accent: 'teal' }))).toBe('saved');
  expect(room.state.error).toBeNull();
});

test('claims and themes are refused for reasons that differ, and hold up no save', async ({
  server,
  themekeep,
  room,
  stored,
}) => {
  const unlisted = () => TestTemplate.create(server, { name: 'Limited', starter: 'light' });
  const [jade, gold, brief] = await Promise.all([unlisted(), unlisted(), unlisted()]);
  const [ofJade, ofGold] = [new TestEdition(jade), new TestEdition(gold)];
  const closed = (reason: string) => ({ code: 'edition_closed', reason });
  // An end that has passed by the time it arrives is refused, so this may take several tries.
  const inASecond = () => new Date(Date.now() + 1000).toISOString();
  await expect.poll(() => brief.publish(1, { ends_at: inASecond() })).toBeDefined();
  await ofJade.put({ stock: 1, closes_at: '2020-01-01T00:00:00Z' });
  await ofGold.put({ stock: 5 });
  await expect(room.claim(gold.id)).rejects.toMatchObject(closed('not_live'));
  await Promise.all([jade.publish(1), gold.publish(1)]);
  await expect.poll(() => Promise.all([jade.published(), gold.published()])).toEqual([1, 1]);
  await expect(room.claim(jade.id)).rejects.toMatchObject(closed('closed'));

  // A choice that waited offline is refused later, ahead of a save that is fine.
  watchRequests((url) => (url.includes('?base=') ? problem(401, 'unauthenticated') : undefined));
  expect(await room.edit().save({ theme: jade.id })).toBe('waiting');
  expect(await room.edit().save(colors({ accent: 'teal' }))).toBe('waiting');
  vi.unstubAllGlobals();
  await room.refresh();
  const { theme, overrides } = await stored.read();
  expect(overrides).toEqual({ colors: { accent: 'teal' } });
  expect(room.state).toMatchObject({ theme, unsaved: 0, error: { code: 'not_claimed' } });

  await ofJade.put({ stock: 1 });
  const claims = [await room.claim(jade.id), await room.claim(gold.id)];
  expect(await room.claim(jade.id)).toEqual(claims[0]);
  expect(await room.edit().save({ theme: jade.id })).toBe('saved');
  vi.stubGlobal('fetch', (url: string, options: RequestInit) =>
    realFetch(url.replace('limit=200', 'limit=1'), options),
  );
  expect(await room.claims()).toEqual(expect.arrayContaining(claims));

  const other = await themekeep.room(stored.id, { user: 'b', pass: () => stored.pass('b') });
  await expect(other.claim(jade.id)).rejects.toMatchObject({ code: 'sold_out' });
  expect(await other.claims()).toEqual([]);
  other.close();
  const chooseBrief = async () => {
    await room.edit().save({ theme: null });
    return room
      .edit()
      .save({ theme: brief.id })
      .catch((error: unknown) => error);
  };
  await expect
    .poll(chooseBrief, { interval: 500 })
    .toMatchObject({ code: 'theme_unavailable', reason: 'ended' });
});

test('saves wait out Retry-After, and only so many', async ({ room }) => {
  const saves = watchRequests((url) =>
    url.includes('?base=') ? problem(429, 'rate_limited', { 'Retry-After': '3600' }) : undefined,
  );
  const save = (at: number) =>
    room.edit().save({ overrides: { colors: { names: { [at]: 'red' } } } });

  for (let at = 0; at < 32; at += 1) expect(await save(at)).toBe('waiting');

  await expect(save(32)).rejects.toMatchObject({ code: 'too_many_saves' });
  expect(saves()).toEqual([429]);
  expect(room.state).toMatchObject({ unsaved: 32, offline: false, error: null });
});

test('a save does not dress a room that was deleted meanwhile', async ({ room, stored }) => {
  const [edit, { url }] = [room.edit(), room.state];
  await stored.delete();

  await expect(edit.save(colors({ accent: 'teal' }))).rejects.toBeInstanceOf(Error);

  await room.refresh();
  expect(room.state.url).not.toBe(url);
  expect(await stored.read()).toMatchObject({ theme: null, url: room.state.url });

  // Nor the room that has taken its place.
  await stored.patch({ theme: 'lanterns' });
  await room.refresh();
  await expect(edit.save(colors({ accent: 'teal' }))).rejects.toMatchObject({
    code: 'room_deleted',
  });
  expect(await room.edit().save(colors({ accent: 'navy' }))).toBe('saved');
});

test.for(['before', 'after'])(
  'a first save does not outlive a deletion %s it was sent',
  async (when, { server, themekeep, theme }) => {
    const stored = new TestRoom(server, `first/${when}`);
    const room = await themekeep.room(stored.id, { user: 'a', pass: () => stored.pass('a') });
    await room.refresh();
    if (when === 'before') await stored.delete();
    else
      afterNextSave(async () => {
        await stored.delete();
        throw new TypeError('the answer was lost');
      });

    const save = room.edit().save({ theme: theme.id });

    await expect(save).rejects.toMatchObject({ code: 'room_deleted' });
    expect(await stored.read()).toMatchObject({ theme: null });
    room.close();
  },
);

test('an override that waits keeps the theme that it was made for', async ({
  server,
  room,
  stored,
  theme,
}) => {
  const closed = await unlistedTheme(server, []);
  const other = await unlistedTheme(server);
  const edit = room.edit();
  watchRequests((url) => (url.includes('?base=') ? problem(401, 'unauthenticated') : undefined));
  const choose = ({ id }: TestTemplate) => ({ theme: id });
  for (const patch of [choose(closed), choose(theme), colors({ accent: 'teal' }), choose(other)])
    expect(await edit.save(patch)).toBe('waiting');

  vi.unstubAllGlobals();
  await room.refresh();

  expect(await stored.read()).toMatchObject({ ...choose(other), ...colors({ accent: 'teal' }) });
  expect(room.state).toMatchObject({ unsaved: 0, error: null });
});

test('a theme that a conflict held back does not undo a later choice', async ({
  server,
  room,
  stored,
}) => {
  const [first, second] = [await unlistedTheme(server), await unlistedTheme(server)];
  const edit = room.edit();
  await stored.patch(colors({ accent: 'navy' }));
  expect(await edit.save({ theme: first.id, ...colors({ accent: 'teal' }) })).toBe('conflict');
  expect(await edit.save({ theme: second.id })).toBe('saved');

  await room.state.conflicts[0]?.keepMine();

  expect(await stored.read()).toMatchObject({ theme: second.id, ...colors({ accent: 'teal' }) });
});

test('a late repeat does not make another’s theme seen', async ({ server, room, stored }) => {
  const [mine, theirs] = [await unlistedTheme(server), await unlistedTheme(server)];
  const edit = room.edit();
  afterNextSave(() => {
    watchRequests((url) => (url.includes('?base=') ? problem(401, 'unauthenticated') : undefined));
    throw new TypeError('the answer was lost');
  });
  expect(await edit.save({ theme: mine.id })).toBe('waiting');
  expect(await edit.save({ theme: 'lanterns' })).toBe('waiting');
  await stored.patch({ theme: theirs.id });
  for (let at = 10; at < 45; at += 1) await stored.patch(colors({ accent: `#0000${at}` }));

  vi.unstubAllGlobals();
  await room.refresh();

  expect(room.state.conflicts).toMatchObject([{ path: '/theme', theirs: theirs.id }]);
  expect(await stored.read()).toMatchObject({ theme: theirs.id });
});

test('what one tab gives up, another does not send', async ({ server, browser, stored }) => {
  const context = await browser.newContext();
  const openTab = async () => {
    const page = await context.newPage();
    await page.goto(`${server.url.replace('127.0.0.1', 'localhost')}/healthz`);
    await page.evaluate(`(async () => {
      const { connect } = await import('${server.url}/client/themekeep.js');
      const host = { user: 'a', pass: async () => '${await stored.pass('a')}' };
      window.room = await connect('${server.url}').room(${JSON.stringify(stored.id)}, host);
      window.edit = room.edit();
    })()`);
    return page;
  };
  const first = await openTab();
  await stored.patch(colors({ text: '#333333' }));
  const mine = JSON.stringify(colors({ text: '#444444' }));
  expect(await first.evaluate(`edit.save(${mine})`)).toBe('conflict');
  const second = await openTab();
  expect(await second.evaluate('room.refresh().then(() => room.state.conflicts.length)')).toBe(1);

  await first.evaluate('room.state.conflicts[0].takeTheirs().then(() => room.refresh())');
  // With their value gone, the save would be free to go.
  await stored.patch(colors({ text: null }));
  await second.evaluate('room.refresh().then(() => room.refresh())');

  expect(await second.evaluate('room.state.unsaved')).toBe(0);
  expect((await stored.read()).overrides.colors?.text).toBeUndefined();
  await context.close();
});

test('the catalogue has every page, in the nearest language', async ({
  server,
  themekeep,
  theme,
}) => {
  const other = await listTheme(server, {}, { listing: { name: { ja: '夜' }, tags: ['a&b'] } });
  vi.stubGlobal('fetch', (url: string, options: RequestInit) =>
    realFetch(url.replace('limit=200', 'limit=1'), options),
  );
  const names = {
    'zh-CN': '灯笼',
    'zh-TW': '燈籠',
    'de-AT': 'Laternen',
    'fr,zh': '灯笼',
    fr: 'Lanterns',
    '?': 'Lanterns',
  };
  for (const [locales, name] of Object.entries(names)) {
    const themes = await themekeep.themes({ locales: locales.split(',') });
    const found = Object.fromEntries(themes.map((it) => [it.id, it.name]));
    expect(found, locales).toEqual({ [theme.id]: name, [other.id]: '夜' });
  }
  expect(await themekeep.themes({ tag: 'a&b' })).toMatchObject([{ id: other.id, lang: 'ja' }]);
});

test('members’ looks stay apart on one page, and cost little to follow', async ({
  server,
  browser,
  stored,
}) => {
  const outer = await listTheme(server, {}, { listing: {}, colors: { link: '#0000FF' } });
  await outer.upload({ 'background.png': png(8, 8), 'icons/send.svg': svg(8) });
  await outer.patch({ listing: { cover: 'asset:background.png' } });
  await outer.publish((await outer.head()).revision);
  await expect.poll(() => outer.published()).toBe((await outer.head()).revision);
  const urls = [`${server.url}/themes/${outer.id}`, (await stored.read()).url];
  const page = await browser.newPage();
  await page.goto(`${server.url.replace('127.0.0.1', 'localhost')}/healthz`);
  await page.clock.install();
  await page.evaluate(`(async () => {
    const { connect } = await import('${server.url}/client/themekeep.js');
    document.body.innerHTML = '<main><section></section></main>';
    window.themekeep = connect('${server.url}', { interval: 200 });
    window.looks = ${JSON.stringify(urls)}.map((url) => themekeep.look(url));
    window.stops = looks.map((look, at) => look.apply(document.querySelectorAll('main, section')[at]));
  })()`);
  const expectOn = (selector: string, name: string) =>
    expect.poll(() =>
      page
        .locator(selector)
        .evaluate((it, name) => getComputedStyle(it).getPropertyValue(name), `--tk-${name}`),
    );

  await expectOn('main', 'background-image').toMatch(/^url\("blob:/);
  await expectOn('main', 'icons-send').toMatch(/^url\("data:image\/svg/);
  await expect
    .poll(() => page.evaluate('themekeep.themes().then(JSON.stringify)'))
    .toContain('"cover":"blob:');
  await expectOn('section', 'colors-text').toBe('#222222');
  await expectOn('section', 'background-image').toBe('');
  await expectOn('main', 'colors-text').toBe('');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectOn('section', 'colors-text').toBe('#EEEEEE');
  await page.evaluate('document.documentElement.dataset.theme = "light"');
  await expectOn('section', 'colors-text').toBe('#222222');

  // The page's clock is the test's, and its requests are counted as they are made.
  await page.evaluate('stops[0](); looks[0].close()');
  await expectOn('main', 'colors-link').toBe('');
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.evaluate(`looks[1].refresh().then(() => looks[1].refresh()).then(() => {
    const plain = fetch;
    window.asked = [];
    window.fetch = (...request) => (asked.push(plain(...request)), asked.at(-1));
    Object.defineProperty(document, 'hidden', { value: true, writable: true });
  })`);
  const answers = () =>
    page.evaluate('Promise.all(asked).then((all) => all.map((it) => it.status))');
  await page.clock.runFor(60_000);
  expect(await answers()).toEqual([]);
  await page.evaluate(
    'document.hidden = false; document.dispatchEvent(new Event("visibilitychange"))',
  );
  await expect.poll(answers).toEqual([304]);

  await stored.patch(colors({ text: '#333333' }));
  await expect
    .poll(() =>
      page.clock.runFor(200).then(() => page.evaluate('looks[1].state.config.colors.text')),
    )
    .toBe('#333333');
  await stored.delete();
  await expect
    .poll(() => page.clock.runFor(200).then(() => page.evaluate('looks[1].state.status')))
    .toBe('gone');
  await expectOn('section', 'colors-text').toBe('');
  await page.close();
});
