/** A whole campaign, from its first theme to its end. Operators do everything in the UI. */
import type { Page } from 'playwright-core';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished } from 'vitest';
import { TestEdition } from './support/editions';
import { test } from './support/fixtures';
import {
  button,
  chooseFromMenu,
  dialog,
  input,
  openSection,
  openTab,
  saveStatus,
  typedTime,
} from './support/page';
import { ALLOW_RECEIVER, Receiver } from './support/receiver';
import type { Server } from './support/server';
import { TestTemplate } from './support/template';

const ACCENT = '/colors/accent';
const [RED, CRIMSON, JADE] = ['#C81E1E', '#9F1239', '#00614A'];
const END = 'End (Asia/Shanghai)';
const FORTNIGHT_MS = 14 * 86_400_000;
const STOCK = 3;

interface Message {
  type: string;
  data: { template: string; publish_at?: string; ends_at?: string; number?: number };
}

/** Answers with the template that the dialog made, once its editor is open. */
async function create(page: Page, server: Server, name: string) {
  await dialog(page).getByRole('textbox', { name: 'Name' }).fill(name);
  await button(dialog(page), 'Create').click();
  await page.getByRole('heading', { level: 1, name, exact: true }).waitFor();
  return new TestTemplate(server, new URL(page.url()).pathname.split('/')[2] ?? '');
}

async function type(page: Page, path: string, value: string) {
  await input(page, path).fill(value);
  await saveStatus(page, 'Saved');
}

/** On a whole second, which is as fine as a time can be typed. */
const after = (ms: number) => Math.ceil((Date.now() + ms) / 1000) * 1000;

/** Publishes again, to end in a moment. If that has passed on the way, it names a later one. */
async function endSoon(page: Page, leadMs = 2000): Promise<number> {
  const end = after(leadMs);
  await page.getByLabel(END).fill(typedTime(end));
  const [answer] = await Promise.all([
    page.waitForResponse('**/api/v1/releases'),
    button(page, 'Publish 4 templates').click(),
  ]);
  if (answer.status() === 400 && Date.now() >= end) return endSoon(page, 2 * leadMs);
  await page.getByText('Published 4 templates').waitFor();
  return end;
}

test('a campaign is designed, changed late, released as one, sold out and ended', async ({
  server,
  visit,
}) => {
  const receiver = await Receiver.start();
  onTestFinished(() => receiver.stop());
  await server.restart(ALLOW_RECEIVER);
  const fetchJson = async <T>(path: string) => (await (await fetch(server.url + path)).json()) as T;
  const catalogue = async () =>
    (await fetchJson<{ items: { id: string }[] }>('/themes')).items.map(({ id }) => id).sort();

  const admin = await visit('ops-admin', '/admin/webhooks');
  await button(admin, 'New webhook').click();
  await dialog(admin).getByLabel('Address').fill(receiver.url);
  for (const event of ['release.live', 'release.ended', 'claim.made'])
    await dialog(admin).getByLabel(event).check();
  await button(dialog(admin), 'Create').click();
  const verifier = new Webhook(await admin.getByLabel('Signing secret').inputValue());
  /** Each event once, though it may be sent again. A bad signature throws. */
  const heard = (event: string) =>
    [...new Map(receiver.messages.map((it) => [it.headers['webhook-id'], it])).values()]
      .map(
        ({ body, headers }) => verifier.verify(body, headers as Record<string, string>) as Message,
      )
      .flatMap(({ type, data }) => (type === event ? [data] : []));
  const templatesOf = (event: string) =>
    heard(event)
      .map(({ template }) => template)
      .sort();

  // A parent and three variants, of which one has an accent of its own.
  const designer = await visit('ops-b', '/');
  await button(designer, 'New template').first().click();
  const parent = await create(designer, server, 'Lanterns');
  await type(designer, ACCENT, RED);
  await openSection(designer, 'Listing');
  await type(designer, '/listing/name/en', 'Lantern Festival');
  const makeVariant = async (name: string) => {
    await button(designer, 'Make a variant').click();
    return create(designer, server, name);
  };
  const toParent = () => designer.getByRole('link', { name: 'Variant of Lanterns' }).click();
  await openTab(designer, 'All templates');
  await chooseFromMenu(designer, 'Actions for Lanterns', 'Make a variant');
  const north = await create(designer, server, 'North');
  await toParent();
  const south = await makeVariant('South');
  await toParent();
  const jade = await makeVariant('Jade');
  await type(designer, ACCENT, JADE);
  const themes = [parent, north, south, jade];
  const ids = themes.map(({ id }) => id).sort();

  // The brand's colour changes late.
  await toParent();
  await designer.getByText('3 variants · Up to date').waitFor();
  await openTab(designer, 'Design');
  await input(designer, ACCENT).fill(CRIMSON);
  await openTab(designer, 'Variants');
  await button(designer, 'Update variants').click();
  await button(dialog(designer), 'Jade Keeps its own Colours › Accent').waitFor();
  await button(dialog(designer), 'North Changes Colours › Accent').waitFor();
  await button(dialog(designer), 'Update 3 variants').click();
  await dialog(designer).waitFor({ state: 'detached' });
  await designer.close();

  await admin.goto(`${jade.path}/edition`);
  await button(admin, 'Make an edition').click();
  await dialog(admin).getByLabel('Stock').fill(String(STOCK));
  await button(dialog(admin), 'Create').click();
  await admin.getByText('Not live yet').waitFor();

  // With its clock stopped, the form takes the start however late it is sent. So does the server,
  // for ten minutes.
  const publisher = await visit('ops-a', `${parent.path}/variants`);
  await publisher.clock.setFixedTime(Date.now());
  await openTab(publisher, 'Publish with variants');
  await publisher.getByText('At a time').click();
  const plannedEnd = after(FORTNIGHT_MS);
  await publisher.getByLabel(END).fill(typedTime(plannedEnd));
  expect(await catalogue()).toEqual([]);
  const start = after(2000);
  await publisher.getByLabel('Date and time').fill(typedTime(start));
  await button(publisher, 'Schedule 4 templates').click();
  await openTab(publisher, 'See the schedule');
  await publisher
    .getByRole('article')
    .filter({ hasText: 'Ends' })
    .getByText('4 templates')
    .waitFor();

  await expect.poll(catalogue).toEqual(ids);
  expect(Date.now()).toBeGreaterThanOrEqual(start);
  await expect.poll(() => templatesOf('release.live')).toEqual(ids);
  const starts = heard('release.live');
  expect(new Set(starts.map(({ publish_at }) => publish_at)).size).toBe(1);
  expect(starts.map(({ ends_at = '' }) => Date.parse(ends_at))).toEqual(ids.map(() => plannedEnd));

  // The app's users rush for the edition.
  expect(await new TestEdition(jade).rush('fan-', 10)).toBe(STOCK);
  await admin.getByRole('status').getByText('Sold out').waitFor();
  await admin.getByText('3 of 3 claimed').waitFor();
  await expect
    .poll(() =>
      heard('claim.made')
        .map(({ number }) => number)
        .sort(),
    )
    .toEqual([1, 2, 3]);

  // The end is brought forward only now, so that nothing before had to beat it.
  await publisher.goto(`/releases/new?parent=${parent.id}`);
  const end = await endSoon(publisher);
  await expect.poll(catalogue, { timeout: 30_000 + Math.max(end - Date.now(), 0) }).toEqual([]);
  expect(Date.now()).toBeGreaterThanOrEqual(end);
  await expect.poll(() => templatesOf('release.ended')).toEqual(ids);
  const served = await Promise.all(
    themes.map(({ id }) => fetchJson<{ config: { colors: { accent: string } } }>(`/themes/${id}`)),
  );
  expect(served.map(({ config }) => config.colors.accent)).toEqual([
    CRIMSON,
    CRIMSON,
    CRIMSON,
    JADE,
  ]);
  // Within the five minutes for which a signature is good.
}, 280_000);
