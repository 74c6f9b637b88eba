import { createHash } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { expect } from 'vitest';
import type { Job, Release, Template } from '@/api/types';
import { getAt } from '@/lib/pointer';
import type { Server } from './server';

/** A template as a script sees it, to set a scene and to check what the server really has. */
export class TestTemplate {
  readonly path: string;

  constructor(
    readonly server: Server,
    readonly id: string,
  ) {
    this.path = `/templates/${id}`;
  }

  static async create(server: Server, body: unknown) {
    const { id } = await server.json<Template>('POST', '/templates', { body });
    return new TestTemplate(server, id);
  }

  /** One with a stored schema of its own, whose root is an object. */
  static async withSchema(server: Server, name: string, schema: object, config = {}) {
    await server.request('PUT', `/schemas/${name}`, { body: { type: 'object', ...schema } });
    return TestTemplate.create(server, { name, schema: name, config });
  }

  /** The config as the server spells it. */
  async text() {
    return (await this.server.request('GET', `${this.path}/config`)).text();
  }

  async fileText(path: string) {
    return (await this.server.request('GET', `${this.path}/assets/${path}`)).text();
  }

  publish(revision: number, more = {}) {
    return this.server.json<Release>('POST', `${this.path}/releases`, {
      body: { revision, ...more },
    });
  }

  /** Newest first. */
  async releases() {
    return (await this.server.json<{ items: Release[] }>('GET', `${this.path}/releases`)).items;
  }

  async releaseStates() {
    return (await this.releases()).map(({ revision, state }) => `${revision} ${state}`);
  }

  head() {
    return this.server.json<Template>('GET', this.path);
  }

  async valueAt(path: string) {
    return getAt((await this.head()).config, path);
  }

  async patch(body: unknown) {
    await this.server.request('PATCH', `${this.path}/config`, {
      body,
      headers: { 'If-Match': '*' },
    });
  }

  async upload(files: Record<string, string | Uint8Array<ArrayBuffer>>, headers = {}) {
    const body = new FormData();
    for (const [path, content] of Object.entries(files))
      body.append('file', new Blob([content]), path);
    const { revision } = await this.head();
    const { id } = await this.server.json<Job>('POST', `${this.path}/uploads?base=${revision}`, {
      body,
      headers,
    });
    const state = async () => (await this.server.json<Job>('GET', `/uploads/${id}`)).state;
    await expect.poll(state, { timeout: 100_000 }).toBe('succeeded');
  }

  /** The revision that apps get. */
  async published() {
    const response = await fetch(`${this.server.url}/themes/${this.id}`);
    return response.ok ? ((await response.json()) as { revision: number }).revision : undefined;
  }
}

export async function zip(files: Record<string, string>) {
  const writer = new ZipWriter(new Uint8ArrayWriter());
  for (const [path, content] of Object.entries(files))
    await writer.add(path, new TextReader(content));
  return Buffer.from(await writer.close());
}

export function svg(width: number, fill = '#F43F5E') {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${width}" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="${fill}"/></svg>`;
}

/** A square and the image `images/dot.svg`, with an expression that would rename the page if it ran. */
export function lottie() {
  const fixed = (k: unknown) => ({ a: 0, k });
  const shapes = [
    { ty: 'rc', p: fixed([0, 0]), s: fixed([60, 60]), r: fixed(12) },
    { ty: 'fl', c: fixed([1, 0.7, 0.2, 1]), o: fixed(100) },
  ];
  const rotation = { ...fixed(20), x: 'document.title = "expression ran"; $bm_rt = 0' };
  const ks = {
    p: fixed([50, 50]),
    a: fixed([0, 0]),
    s: fixed([100, 100]),
    o: fixed(100),
    r: rotation,
  };
  const timing = { ip: 0, op: 30 };
  return JSON.stringify({
    v: '5.7.0',
    fr: 30,
    w: 100,
    h: 100,
    ...timing,
    assets: [{ id: 'dot', w: 8, h: 8, u: 'images/', p: 'dot.svg' }],
    layers: [
      { ty: 2, refId: 'dot', st: 0, ...timing, ks },
      { ty: 4, st: 0, ...timing, ks, shapes },
    ],
  });
}

function pngOf(width: number, height: number, depthAndColor: number[], rows: Buffer) {
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk(
      'IHDR',
      Buffer.concat([word(width), word(height), Buffer.from([...depthAndColor, 0, 0, 0])]),
    ),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Black, with one bit for each pixel. */
export function png(width: number, height: number) {
  return pngOf(width, height, [1, 0], Buffer.alloc(height * (1 + Math.ceil(width / 8))));
}

/** Gradients under noise of up to `grain`, which makes it as hard to compress as a photograph. */
export function photo(width: number, height: number, grain: number) {
  const stride = 1 + 3 * width;
  const noise = createHash('shake128', { outputLength: height * stride }).digest();
  const rows = noise.map((random, at) => {
    const [x, y] = [at % stride, Math.floor(at / stride)];
    const shade = [x / stride, y / height, 0.7][x % 3] ?? 0;
    return x === 0 ? 0 : shade * (255 - grain) + (random * grain) / 255;
  });
  return pngOf(width, height, [8, 2], Buffer.from(rows));
}
