/** How an operator finds things on a page. */
import type { Locator, Page, Route } from 'playwright-core';
import { expect } from 'vitest';

export const SAVES = /\/config\?base=/;

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const tile = (page: Page, path: string) =>
  page.getByRole('group', { name: 'Files' }).getByTitle(path, { exact: true });

export const field = (page: Page, path: string) => page.locator(`[data-field="${path}"]`);

export const part = (within: Page | Locator, path: string) =>
  within.locator(`[data-part="${path}"]`).first();

export const input = (page: Page, path: string) => field(page, path).getByRole('textbox').first();

export const dialog = (page: Page) => page.getByRole('dialog');

export const openTab = (page: Page, name: string) =>
  page.getByRole('link', { name, exact: true }).click();

export const openSection = (page: Page, name: string) =>
  button(page.getByRole('navigation', { name: 'Sections' }), new RegExp(`^${name}`)).click();

export const saveStatus = (page: Page, status: 'Saved' | 'Saving…' | 'Unsaved') =>
  page.getByRole('status').getByText(status, { exact: true }).waitFor();

export const expectValue = (page: Page, path: string, value: string) =>
  expect.poll(() => input(page, path).inputValue()).toBe(value);

/** Keeps a page's next matching request from the server, or its answer from the page, until released. */
export async function delayNext(page: Page, url: RegExp, what: 'request' | 'answer') {
  let release = () => {};
  let markCaught = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const caught = new Promise<void>((resolve) => (markCaught = resolve));
  const delay = async (route: Route) => {
    const response = what === 'answer' ? await route.fetch() : undefined;
    markCaught();
    await released;
    await (response ? route.fulfill({ response }) : route.continue());
  };
  await page.route(url, delay, { times: 1 });
  return { caught, release };
}

/** The server carries out the page's next write of this method, and the page never hears of it. */
export async function loseNextAnswer(page: Page, method: string) {
  let isLost = false;
  // A preview's colours are read with a POST, at any time.
  await page.route(/\/api\/v1\/(?!.*\/resolve$)/, async (route) => {
    if (isLost || route.request().method() !== method) return route.fallback();
    isLost = true;
    await route.fetch();
    await route.abort();
  });
}

export const UPLOADS = /\/uploads\?base=/;

/** Waits until a job on the Files page has made this revision. */
export const landed = (page: Page, revision: number) =>
  page.getByRole('link', { name: `Revision ${revision}` }).waitFor();

export const file = (name: string, content: string | Buffer) => ({
  name,
  mimeType: '',
  buffer: Buffer.from(content),
});

/** Presses a button that opens the file chooser, and answers that. */
export async function choose(
  page: Page,
  label: string,
  files: Parameters<Page['setInputFiles']>[1],
) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, label).press('Enter');
  await (await chooser).setFiles(files);
}

/** Drops files on the page. A path may have folders in it. */
export async function drop(page: Page, files: Record<string, string | Buffer>) {
  const bytes = Object.entries(files).map(
    ([path, content]) => [path, [...Buffer.from(content)]] as const,
  );
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    for (const [path, content] of dropped)
      transfer.items.add(new File([new Uint8Array(content)], path));
    return transfer;
  }, bytes);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

/** Drags a folder in from the disk, so that the browser itself lists what is in it. */
export async function dragFolder(page: Page, folder: string) {
  await button(page, 'Choose files').waitFor();
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await input.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
}

export async function chooseFromMenu(page: Page, menu: string | RegExp, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export async function signIn(page: Page, name: string, password: string) {
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await page.getByLabel('Password').fill(password);
  await button(page, 'Sign in').click();
}

export async function takeHold(page: Page) {
  await button(page, 'Hold').click();
  await button(dialog(page), 'Hold').click();
  await page.getByText('You hold this template.').waitFor();
}

export async function anotherTab(page: Page, path: string) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

export const hasFocus = (element: Locator) =>
  element.evaluate((each) => each === document.activeElement);

/** The widths of the pictures in something, once they have loaded. */
export const pictureWidths = (within: Locator) =>
  within
    .locator('img')
    .evaluateAll((images: HTMLImageElement[]) => images.map((image) => image.naturalWidth));

/** Waits until a part of the preview has this background. */
export const expectFill = (within: Page | Locator, path: string, color: string) =>
  expect
    .poll(() => part(within, path).evaluate((it) => getComputedStyle(it).backgroundColor))
    .toBe(color);

/** A time as `visit`'s operators type it, in Shanghai. Chromium refuses seconds that are zero. */
export const typedTime = (ms: number) =>
  new Date(ms + 8 * 3_600_000).toISOString().slice(0, 19).replace(/:00$/, '');
