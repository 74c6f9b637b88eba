/** The real binary, on a free loopback port with a fresh data directory. */
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

import { expect } from 'vitest';

const BINARY = resolve(process.env.THEMEKEEP_BIN ?? '../target/debug/themekeep');

interface RequestOptions {
  body?: unknown;
  headers?: Record<string, string>;
}

/** What makes a server one node of several. */
interface NodeOptions {
  /** Its own host and port. */
  listen: string;
  /** Of the proxy in front. */
  url: string;
  settings: Record<string, string>;
}

export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), 'themekeep-e2e-'));
  url: string;
  setupLink = '';
  readonly #node: NodeOptions | undefined;
  #process: ChildProcess | undefined;
  #token = '';
  #settings: Record<string, string> = {};

  constructor(node?: NodeOptions) {
    this.#node = node;
    this.url = node?.url ?? '';
  }

  get #listen() {
    return this.#node?.listen ?? (this.url ? new URL(this.url).host : '127.0.0.1:0');
  }

  /** Only these settings: none of the developer's own may point a test at a real database. */
  get #env() {
    return {
      PATH: process.env.PATH,
      THEMEKEEP_DATA_DIR: join(this.folder, 'data'),
      THEMEKEEP_LISTEN: this.#listen,
      ...this.#node?.settings,
      ...this.#settings,
    };
  }

  async start(settings: Record<string, string> = {}) {
    this.#settings = settings;
    const child = spawn(BINARY, ['serve'], {
      env: this.#env,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    this.#process = child;
    let output = '';
    child.stdout.on('data', (chunk) => (output += String(chunk)));
    await once(child, 'spawn');
    if (!this.url) {
      const findLink = () => /http:\S+\/setup#\S+(?=\n)/.exec(output)?.[0] ?? '';
      await expect.poll(findLink, { message: `${BINARY} printed no setup link` }).not.toBe('');
      this.setupLink = findLink();
      this.url = new URL(this.setupLink).origin;
    }

    await expect.poll(async () => (await fetch(`http://${this.#listen}/readyz`)).ok).toBe(true);
  }

  async kill() {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'exit');
  }

  async restart(settings?: Record<string, string>) {
    await this.kill();
    await this.start(settings);
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /** A folder on disk for an operator to upload, which goes when the server does. */
  writeFolder(files: Record<string, string>) {
    const folder = mkdtempSync(join(this.folder, 'theme-'));
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return folder;
  }

  /** Runs one of the binary's commands on this server's data, and answers with what it prints. */
  command(...args: string[]) {
    return execFileSync(BINARY, args, { env: this.#env, encoding: 'utf8' }).trim();
  }

  /** A request by the admin token named `script`. */
  async request(method: string, path: string, { body, headers }: RequestOptions = {}) {
    this.#token ||= this.command('token', 'create', 'script', '--role', 'admin');
    const isRaw = body instanceof FormData || body instanceof Blob;
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: {
        Authorization: `Bearer ${this.#token}`,
        ...(isRaw ? {} : { 'Content-Type': 'application/json' }),
        ...headers,
      },
      body: isRaw || typeof body === 'string' ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response;
  }

  async json<T>(method: string, path: string, options?: RequestOptions) {
    return (await (await this.request(method, path, options)).json()) as T;
  }
}
