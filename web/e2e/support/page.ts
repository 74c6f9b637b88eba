/** How an operator finds things on a page. */
import type { Locator, Page, Route } from 'playwright-core';
import { expect } from 'vitest';

export const SAVES = /\/config\?base=/;

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const tile = (page: Page, path: string) =>
  page.getByRole('group', { name: 'Files' }).getByTitle(path, { exact: true });

export const field = (page: Page, path: string) => page.locator(`[data-field="${path}"]`);

export const input = (page: Page, path: string) => field(page, path).getByRole('textbox').first();

export const dialog = (page: Page) => page.getByRole('dialog');

export const openTab = (page: Page, name: string) =>
  page.getByRole('link', { name, exact: true }).click();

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
