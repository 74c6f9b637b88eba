/** Messages pass the Standard Webhooks library, which is not ours. */
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { ALLOW_RECEIVER, Receiver } from './support/receiver';
import { Server } from './support/server';

test('each attempt has the same id, and a fresh timestamp and signature', async () => {
  const [server, receiver] = [new Server(), await Receiver.start()];
  onTestFinished(async () => {
    await server.remove();
    receiver.stop();
  });
  await server.start(ALLOW_RECEIVER);
  const body = { url: receiver.url, events: ['room.changed'] };
  const { secret } = await server.json<{ secret: string }>('POST', '/webhooks', { body });
  const room = '灯笼 "🏮"';

  receiver.status = 503;
  await server.request('DELETE', `/rooms/${encodeURIComponent(room)}`);
  await expect.poll(() => receiver.messages.length).toBeGreaterThanOrEqual(2);

  const webhook = new Webhook(secret);
  const attempts = receiver.messages.slice(0, 2).map((message) => {
    const headers = message.headers as Record<string, string>;
    expect(webhook.verify(message.body, headers)).toEqual({
      type: 'room.changed',
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/) as string,
      data: { room, revision: 1, theme: null, change: 'deleted' },
    });
    expect(() => webhook.verify(`${message.body} `, headers)).toThrow('No matching signature');
    return headers;
  });
  const distinct = (name: string) => new Set(attempts.map((headers) => headers[name])).size;
  expect(['webhook-id', 'webhook-timestamp', 'webhook-signature'].map(distinct)).toEqual([1, 2, 2]);
});
