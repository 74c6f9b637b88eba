/** Two nodes on PostgreSQL and Redis, behind nginx with the shipped configuration. All on loopback. */
import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { Server } from './server';

const POSTGRES_VERSIONS = '/usr/lib/postgresql';
const NGINX_TEMP_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** They are all open at once, so no two are the same. */
async function freePorts<Name extends string>(...names: Name[]) {
  const listeners = names.map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  const ports = listeners.map((listener, index) => [
    names[index],
    (listener.address() as AddressInfo).port,
  ]);
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')));
  return Object.fromEntries(ports) as Record<Name, number>;
}

/** Debian keeps these programs off the PATH. */
function locate(program: string) {
  const versions = existsSync(POSTGRES_VERSIONS) ? readdirSync(POSTGRES_VERSIONS) : [];
  const folders = [
    '/usr/sbin',
    ...versions.map((version) => join(POSTGRES_VERSIONS, version, 'bin')),
  ];
  return folders.map((folder) => join(folder, program)).findLast(existsSync) ?? program;
}

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  const idOfNobody = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
}

export class Cluster {
  readonly nodes: Server[] = [];
  readonly #folder = mkdtempSync(join(tmpdir(), 'themekeep-cluster-'));
  readonly #user = unprivileged();
  readonly #services: ChildProcess[] = [];

  async start() {
    if (this.#user) chownSync(this.#folder, this.#user.uid, this.#user.gid);
    const ports = await freePorts('postgres', 'redis', 'nginx', 'first', 'second');
    await this.#startPostgres(ports.postgres);
    await this.#run(
      'redis-server',
      ['--bind', '127.0.0.1', '--port', `${ports.redis}`, '--save', ''],
      /Ready to accept/,
    );

    const url = `http://127.0.0.1:${ports.nginx}`;
    mkdirSync(join(this.#folder, 'assets'));
    const settings = {
      THEMEKEEP_DATABASE_URL: `postgres://themekeep@127.0.0.1:${ports.postgres}/postgres`,
      THEMEKEEP_REDIS_URL: `redis://127.0.0.1:${ports.redis}`,
      THEMEKEEP_STORAGE_URL: `file://${this.#folder}/assets`,
      THEMEKEEP_PUBLIC_URL: url,
    };
    const addresses = [ports.first, ports.second].map((port) => `127.0.0.1:${port}`);
    this.nodes.push(...addresses.map((listen) => new Server({ listen, url, settings })));
    for (const node of this.nodes) await node.start();
    await this.#startNginx(ports.nginx, addresses);
  }

  /** The nodes to which nginx has sent a request whose line matches. */
  nodesThatServed(request: RegExp) {
    const lines = readFileSync(join(this.#folder, 'access.log'), 'utf8').split('\n');
    return new Set(lines.filter((line) => request.test(line)).map((line) => line.split(' ')[0]));
  }

  async remove() {
    for (const node of this.nodes) await node.remove();
    for (const service of this.#services) if (service.kill('SIGINT')) await once(service, 'exit');
    rmSync(this.#folder, { recursive: true });
  }

  get #options(): SpawnOptions {
    return { cwd: this.#folder, env: { PATH: process.env.PATH }, ...this.#user };
  }

  async #run(program: string, args: string[], ready: RegExp) {
    const service = spawn(locate(program), args, this.#options);
    this.#services.push(service);
    let output = '';
    for (const stream of [service.stdout, service.stderr])
      stream?.on('data', (chunk) => (output += String(chunk)));
    await once(service, 'spawn');
    await expect.poll(() => output).toMatch(ready);
  }

  async #startPostgres(port: number) {
    const setup = [
      '--username=themekeep',
      '--auth=trust',
      '--encoding=UTF8',
      '--no-locale',
      '--no-sync',
    ];
    execFileSync(locate('initdb'), ['-D', 'postgres', ...setup], this.#options);
    const listen = ['-h', '127.0.0.1', '-p', `${port}`, '-k', ''];
    await this.#run(
      'postgres',
      ['-D', 'postgres', ...listen, '-c', 'fsync=off'],
      /ready to accept/,
    );
  }

  async #startNginx(port: number, nodes: string[]) {
    const site = readFileSync(new URL('../../../config/nginx.conf', import.meta.url), 'utf8')
      .replace(/node-(\d):8080/g, (_, number: string) => nodes[Number(number) - 1] ?? '')
      .replace('listen 8080', `listen 127.0.0.1:${port}`);
    const main = `daemon off; pid nginx.pid; error_log stderr notice; events {}
      http {
        log_format upstream '$upstream_addr $request';
        access_log access.log upstream;
        ${NGINX_TEMP_PATHS.map((name) => `${name}_temp_path ${name};`).join(' ')}
        ${site}
      }`;
    writeFileSync(join(this.#folder, 'nginx.conf'), main);
    await this.#run(
      'nginx',
      ['-p', this.#folder, '-c', 'nginx.conf', '-e', 'stderr'],
      /start worker process/,
    );
  }
}
