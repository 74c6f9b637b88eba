/** A webhook's receiver, on loopback. */
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** The setting that lets a server send to it. */
export const ALLOW_RECEIVER = { THEMEKEEP_WEBHOOK_NETWORKS: '127.0.0.1/32' };

export class Receiver {
  /** What it answers, or null to hang up. */
  status: number | null = 200;
  readonly messages: { headers: IncomingHttpHeaders; body: string; status: number | null }[] = [];
  readonly #server = createServer((request, response) => {
    const answer = (body: string) => {
      this.messages.push({ headers: request.headers, body, status: this.status });
      if (this.status) response.writeHead(this.status).end();
      else response.destroy();
    };
    text(request).then(answer, () => response.destroy());
  });

  static async start() {
    const receiver = new Receiver();
    await once(receiver.#server.listen(0, '127.0.0.1'), 'listening');
    return receiver;
  }

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/hooks`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }
}
