/** A server and a browser for each test file, and a browser context for each operator. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContext, type Page } from 'playwright-core';
import { test as base, expect } from 'vitest';
import { Server } from './server';
import { TestTemplate } from './template';

export const PASSWORD = 'correct horse battery';

const ROLES = { 'ops-a': 'publisher', 'ops-b': 'editor', 'ops-admin': 'admin', guest: 'viewer' };

type Cookies = Awaited<ReturnType<BrowserContext['cookies']>>;

interface Fixtures {
  server: Server;
  browser: Browser;
  sessions: Map<string, Cookies>;
  /** Where a page may go besides the server. */
  otherSites: string[];
  /** A page at `path`, signed in as an operator or as nobody. */
  visit: (operator: keyof typeof ROLES | null, path: string, pixelRatio?: number) => Promise<Page>;
  /** A new template from the light starter. */
  template: TestTemplate;
}

function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  // The shell opens no window around each page, and so takes a little over half the time.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error('Install Chromium: the browser tests need it on PATH.');
  return found;
}

/** Whatever a test does, no page may throw, break its security policy or call another host. */
function watchForFaults(context: BrowserContext, origins: string[], faults: string[]) {
  context.on('weberror', (error) => faults.push(String(error.error().stack)));
  context.on('console', (message) => {
    if (/Content.Security.Policy/.test(message.text())) faults.push(message.text());
  });
  context.on('request', (request) => {
    if (request.url().startsWith('http') && !origins.some((it) => request.url().startsWith(it)))
      faults.push(request.url());
  });
}

/** Signing in is slow on purpose, so an operator does it again only after a test has signed them out. */
async function signInAs(
  name: keyof typeof ROLES,
  server: Server,
  context: BrowserContext,
  sessions: Map<string, Cookies>,
) {
  const credentials = { name, password: PASSWORD };
  const cookies = sessions.get(name);
  if (cookies) await context.addCookies(cookies);
  else await server.request('POST', '/users', { body: { ...credentials, role: ROLES[name] } });
  if (cookies && (await context.request.get('/api/v1/session')).ok()) return;
  await context.request.post('/api/v1/session', { data: credentials, failOnStatusCode: true });
  sessions.set(name, await context.cookies());
}

/* eslint-disable no-empty-pattern -- Vitest reads a fixture's needs from this pattern */
export const test = base.extend<Fixtures>({
  server: [
    async ({}, use) => {
      const server = new Server();
      try {
        await server.start();
        await use(server);
      } finally {
        await server.remove();
      }
    },
    { scope: 'file' },
  ],
  browser: [
    async ({}, use) => {
      const args = ['--disable-gpu', '--disable-quic'];
      const browser = await chromium.launch({ executablePath: findChromium(), args });
      await use(browser);
      await browser.close();
    },
    { scope: 'file' },
  ],
  sessions: [({}, use) => use(new Map()), { scope: 'file' }],
  template: async ({ server }, use) => {
    await use(await TestTemplate.create(server, { name: 'Lounge', starter: 'light' }));
  },
  otherSites: ({}, use) => use([]),
  visit: async ({ server, browser, sessions, otherSites }, use) => {
    const faults: string[] = [];
    await use(async (operator, path, deviceScaleFactor) => {
      const viewport = { width: 1280, height: 720 };
      const context = await browser.newContext({
        baseURL: server.url,
        viewport,
        deviceScaleFactor,
        locale: 'en-GB',
        timezoneId: 'Asia/Shanghai',
        reducedMotion: 'reduce',
      });
      watchForFaults(context, [server.url, ...otherSites], faults);
      if (operator) await signInAs(operator, server, context, sessions);
      const page = await context.newPage();
      await page.goto(path);
      return page;
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});
