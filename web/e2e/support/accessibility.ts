import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** Nothing scrolls sideways, except code. */
export async function expectToFit(page: Page) {
  const overflow = () =>
    page
      .locator('html, header, main, nav, section, .panel')
      .evaluateAll((boxes) => Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth)));
  await expect
    .poll(overflow, { message: `${page.url()} at ${page.viewportSize()?.width}` })
    .toBe(0);
}

export async function expectAccessible(page: Page) {
  await expect.poll(() => page.getByRole('status', { name: /Loading|加载中/ }).count()).toBe(0);
  await expect.poll(() => page.evaluate(() => document.getAnimations().length)).toBe(0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"] })',
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  const found = serious.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect.soft(found, page.url()).toEqual([]);
  await expectToFit(page);
}

/** On a tablet, a phone and a desktop, where it is left. */
export async function expectAccessibleEverywhere(page: Page) {
  await expectAccessible(page);
  for (const width of [768, 390, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    await expectToFit(page);
  }
}
