/** A page that is open while a backup is restored, after which revision numbers jump. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { expectToFit } from './support/accessibility';
import { PASSWORD, test } from './support/fixtures';
import { button, dialog, expectValue, input, openTab, saveStatus, signIn } from './support/page';

const [ACCENT, LINK] = ['/colors/accent', '/colors/link'];

test('keeps its draft, and can undo and publish across the gap', async ({
  server,
  visit,
  template,
}) => {
  const page = await visit('ops-a', template.path);
  const backup = join(server.folder, 'backup');
  server.command('backup', backup);
  await template.patch({ colors: { link: '#00AA00' } });
  await expectValue(page, LINK, '#00AA00');

  await server.kill();
  await input(page, ACCENT).fill('#FF0000');
  await saveStatus(page, 'Unsaved');
  rmSync(join(server.folder, 'data'), { recursive: true });
  server.command('restore', backup);
  await server.start();
  await signIn(page, 'ops-a', PASSWORD);
  await saveStatus(page, 'Saved');
  await expectValue(page, LINK, '#1F55D6');
  expect(await template.valueAt('/colors')).toMatchObject({ accent: '#FF0000', link: '#1F55D6' });

  await openTab(page, 'History');
  await button(page, /Colours › Accent/).click();
  await button(page, 'Undo this change').click();
  await dialog(page).getByText('#2B5FE3').waitFor();
  await button(dialog(page), 'Undo this change').click();
  await button(page, /Undid revision \d{12}/).waitFor();

  await page.setViewportSize({ width: 390, height: 800 });
  await expectToFit(page);
  await openTab(page, 'Publish');
  const { revision } = await template.head();
  await button(page, `Publish revision ${revision}`).click();
  await expect.poll(() => template.published()).toBe(revision);
  await expectToFit(page);
});
