/** Listed themes, rooms as the app's server sees them, and the example app. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import type { Config, Patch } from '../../client/themekeep';
import type { Server } from './server';
import { TestTemplate } from './template';

export interface StoredRoom {
  revision: number;
  theme: string | null;
  overrides: Config;
  url: string;
}

/** Publishes a theme, and waits until the catalogue has it. */
export async function listTheme(server: Server, body: object, patch: object) {
  const template = await TestTemplate.create(server, { name: 'Listed', ...body });
  await template.patch(patch);
  await template.publish((await template.head()).revision);
  const catalogue = async () => (await fetch(`${server.url}/themes?limit=200`)).text();
  await expect.poll(catalogue).toContain(template.id);
  return template;
}

export class TestRoom {
  readonly #path: string;

  constructor(
    readonly server: Server,
    readonly id: string,
  ) {
    this.#path = `/rooms/${encodeURIComponent(id)}`;
  }

  read() {
    return this.server.json<StoredRoom>('GET', this.#path);
  }

  patch(body: Patch) {
    const headers = { 'If-Match': '*' };
    return this.server.json<StoredRoom>('PATCH', this.#path, { body, headers });
  }

  async delete() {
    await this.server.request('DELETE', this.#path);
  }

  async pass(user: string, ttl_seconds?: number) {
    const body = { user, ttl_seconds };
    const path = `${this.#path}/passes`;
    return (await this.server.json<{ token: string }>('POST', path, { body })).token;
  }

  async expiredPass(user: string) {
    const token = await this.pass(user, 1);
    const headers = { Authorization: `Bearer ${token}` };
    const read = () => fetch(`${this.server.url}/api/v1${this.#path}`, { headers });
    await expect.poll(async () => (await read()).status, { interval: 200 }).toBe(401);
    return token;
  }
}

/** On a port of its own, and so on another origin than Themekeep. */
export async function startExample(server: Server) {
  const APP_TOKEN = server.command('token', 'create', 'example', '--role', 'app');
  const child = spawn(process.execPath, ['../docs/examples/chat/server.mjs'], {
    env: { APP_TOKEN, THEMEKEEP_URL: server.url, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = (await once(child.stdout, 'data')) as [Buffer];
  const stop = async () => child.kill() && (await once(child, 'exit'));
  return { origin: new URL(String(line).replace('Open ', '')).origin, stop };
}
