/** Webhooks and their deliveries in the admin area. */
import { createHmac } from 'node:crypto';
import { expect } from 'vitest';
import { expectAccessibleEverywhere } from './support/accessibility';
import { test } from './support/fixtures';
import { anotherTab, button, dialog, loseNextAnswer, openTab } from './support/page';
import { ALLOW_RECEIVER, Receiver } from './support/receiver';

test('an admin adds a webhook, sees it fail, sends a message again, and deletes it', async ({
  server,
  visit,
  template,
  onTestFinished,
}) => {
  const receiver = await Receiver.start();
  onTestFinished(() => receiver.stop());
  const page = await visit('ops-admin', '/admin/webhooks');
  const address = dialog(page).getByLabel('Address');
  const expectRefusal = async (words: string) => {
    await button(page, 'Create').click();
    await dialog(page).getByRole('alert').getByText(words).waitFor();
  };

  await button(page, 'New webhook').click();
  await address.fill('hooks');
  await expectRefusal('Choose at least one.');
  await dialog(page).getByLabel('release.live').check();
  await dialog(page).getByLabel('release.in_review').check();
  await expectRefusal('starts with https://');
  await address.fill(receiver.url);
  await expectRefusal('not a public address');
  expect(await address.getAttribute('aria-invalid')).toBe('true');
  await expectAccessibleEverywhere(page);

  // A message is given up after its first attempt.
  await server.restart({ ...ALLOW_RECEIVER, THEMEKEEP_WEBHOOK_RETRY_PERIOD: '1ms' });
  await loseNextAnswer(page, 'POST');
  await expectRefusal('The server cannot be reached');
  await button(page, 'Create').click();
  const secret = await page.getByLabel('Signing secret').inputValue();
  await expect.poll(() => page.locator('tbody tr').count()).toBe(1);

  receiver.status = 503;
  await template.publish(1);
  await page.getByText('Failing since').waitFor();
  await openTab(page, 'Deliveries');
  const row = page.getByRole('row', { name: 'release.live' });
  await row.getByText('Given up').waitFor();
  await row.getByText('HTTP 503').waitFor();
  await expectAccessibleEverywhere(page);
  await page.getByLabel('State').selectOption('Delivered');
  await page.getByText('No delivery is in this state').waitFor();
  await page.getByLabel('State').selectOption('Any state');

  receiver.status = 204;
  await button(row, 'Send again').click();
  await row.getByText('HTTP 204').waitFor();
  await page.getByText('Working').waitFor();
  const { headers, body } = receiver.messages.at(-1) ?? expect.unreachable();
  const [id, time] = [String(headers['webhook-id']), String(headers['webhook-timestamp'])];
  const signer = createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'));
  const signature = signer.update(`${id}.${time}.${body}`).digest('base64');
  expect(headers['webhook-signature']).toBe(`v1,${signature}`);
  await button(row, 'Payload').click();
  await dialog(page).getByText(id).waitFor();
  expect(JSON.parse(await dialog(page).locator('pre').innerText())).toEqual(JSON.parse(body));
  await page.keyboard.press('Escape');

  const other = await anotherTab(page, '/admin/webhooks');
  await button(other, 'Delete').click();
  await button(dialog(other), 'Delete').click();
  await other.getByText('No webhooks yet').waitFor();
  await page.getByText('This webhook has been deleted').waitFor();
});
