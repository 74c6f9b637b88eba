// The app's own server. It holds the `app` token, which must never reach a page, and hands out passes.
//
//   APP_TOKEN=… node server.mjs        (also THEMEKEEP_URL and PORT)
//
// THIS ONE BELIEVES WHOEVER ASKS, and so listens only on this machine. A real one signs its users
// in first, refuses a `user` who is not their session's, and checks that they are a host of the room.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import process from 'node:process';

const { APP_TOKEN, THEMEKEEP_URL = 'http://127.0.0.1:8080', PORT = '3000' } = process.env;
const POLICY = "default-src 'self'; connect-src *; img-src * blob: data:; frame-ancestors 'none'";

if (!APP_TOKEN) stop('Set APP_TOKEN to what `themekeep token create my-app --role app` prints.');

// Served from here, the client loads even while Themekeep cannot be reached.
const client = await askThemekeep('/client/themekeep.js').catch(() => undefined);
if (!client?.ok)
  stop(`Themekeep does not answer at ${THEMEKEEP_URL}. Start it, or set THEMEKEEP_URL.`);

const read = (/** @type {string} */ name) => readFile(new URL(name, import.meta.url), 'utf8');
const files = new Map([
  ['/', ['text/html', await read('index.html')]],
  ['/chat.css', ['text/css', await read('chat.css')]],
  ['/chat.js', ['text/javascript', await read('chat.js')]],
  ['/picker.js', ['text/javascript', await read('picker.js')]],
  ['/messages.js', ['text/javascript', await read('messages.js')]],
  ['/page.js', ['text/javascript', await read('page.js')]],
  ['/themekeep.js', ['text/javascript', await client.text()]],
  ['/settings.json', ['application/json', JSON.stringify({ themekeep: THEMEKEEP_URL })]],
]);

const server = createServer(async (request, response) => {
  const [status, type, body] = await answer(request).catch(() => [502, 'text/plain', 'No answer.']);
  const headers = { 'Content-Type': `${type}; charset=utf-8`, 'Content-Security-Policy': POLICY };
  response.writeHead(Number(status), headers).end(body);
});
server.listen(Number(PORT), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  process.stdout.write(`Open http://127.0.0.1:${port}/?room=lounge&user=host-a\n`);
});

/** @param {import('node:http').IncomingMessage} request */
async function answer({ method, url = '/', headers: { host = '', origin } }) {
  // Another site's page must not get a pass, also not by pointing its own name at this machine.
  const isOurs =
    /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) &&
    (origin ?? `http://${host}`) === `http://${host}`;
  if (!isOurs) return [403, 'text/plain', 'Only this app’s own page may ask.'];

  const { pathname, searchParams } = new URL(url, `http://${host}`);
  if (method === 'POST' && pathname === '/pass') {
    const room = encodeURIComponent(searchParams.get('room') ?? '');
    const pass = await askThemekeep(`/api/v1/rooms/${room}/passes`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${APP_TOKEN}` },
      body: JSON.stringify({ user: searchParams.get('user') }),
    });
    return [pass.status, 'application/json', await pass.text()];
  }
  const file = files.get(pathname);
  return file ? [200, ...file] : [404, 'text/plain', 'There is no such page.'];
}

/** @param {string} path @param {RequestInit} [options] */
function askThemekeep(path, options) {
  const url = THEMEKEEP_URL.replace(/\/+$/, '') + path;
  return fetch(url, { ...options, signal: AbortSignal.timeout(10_000) });
}

/** @param {string} message @returns {never} */
function stop(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}
