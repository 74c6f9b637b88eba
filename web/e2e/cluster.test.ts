/** Two operators whose requests nginx spreads over two nodes. */
import { expect } from 'vitest';
import { Cluster } from './support/cluster';
import { test as base } from './support/fixtures';
import {
  button,
  choose,
  dialog,
  expectValue,
  field,
  file,
  input,
  openTab,
  saveStatus,
  tile,
} from './support/page';
import { svg } from './support/template';

const [ACCENT, LINK] = ['/colors/accent', '/colors/link'];

const cluster = new Cluster();

/* eslint-disable no-empty-pattern -- Vitest reads a fixture's needs from this pattern */
const test = base.extend({
  server: [
    async ({}, use) => {
      try {
        await cluster.start();
        await use(cluster.nodes[0]!);
      } finally {
        await cluster.remove();
      }
    },
    { scope: 'file' },
  ],
});

test('two operators edit, clash, upload and publish, and outlast a node', async ({
  visit,
  template,
}) => {
  const [a, b] = [await visit('ops-a', template.path), await visit('ops-b', template.path)];
  await input(a, ACCENT).focus();
  await field(b, ACCENT).getByText('ops-a').waitFor();
  await input(b, ACCENT).fill('#FF0000');
  await field(a, ACCENT).getByText('A colleague has just changed this.').waitFor();
  await input(a, ACCENT).fill('#0000FF');
  await button(a, 'Compare and choose').click();
  await button(a, 'All yours').click();
  await button(a, 'Apply').click();
  await input(b, LINK).focus();
  await expectValue(b, ACCENT, '#0000FF');

  await openTab(b, 'Files');
  await choose(b, 'Choose files', file('background.svg', svg(8)));
  await tile(b, 'background.svg').waitFor();
  await openTab(b, 'Design');
  await button(b, 'Hold').click();
  await button(dialog(b), 'Hold').click();
  await a.getByText('ops-b holds this template.').waitFor();
  expect(cluster.nodesThatServed(/\/api\/v1\/templates/).size).toBe(2);

  await cluster.nodes[1]?.kill();
  await input(b, LINK).fill('#00AA00');
  await saveStatus(b, 'Saved');
  await expectValue(a, LINK, '#00AA00');
  await openTab(a, 'Publish');
  await button(a, 'Publish revision 5').click();
  await expect.poll(() => template.published()).toBe(5);
  expect(await template.valueAt('/background/image')).toBe('asset:background.svg');
});
