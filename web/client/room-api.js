// What a host's pass may call. The pass is renewed, and retries repeat a request exactly.
import { request, ThemekeepError } from './request.js';

/** @import { Claim, Host } from './themekeep.js' */
/** @typedef {Pick<import('./themekeep.js').RoomState, 'theme' | 'overrides' | 'url'> & { revision: number, is_later?: boolean }} Stored */

const TRIES = 4;
const FIRST_PAUSE = 250;
/** A longer `Retry-After` is not waited for: requests fail at once until it is over. */
const LONGEST_PAUSE = 10_000;
const PASS_TIMEOUT = 15_000;
const UPLOAD_TIMEOUT = 300_000;
const CLAIMS_PER_PAGE = 200;
const MOST_CLAIM_PAGES = 50;

/** `randomUUID` is missing on plain http. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

export class RoomApi {
  #root;
  #room;
  #user;
  #getPass;
  /** @type {string | undefined} */
  #pass;
  /** @type {{ error: ThemekeepError, until: number } | undefined} */
  #setback;

  /** @param {string} root The API's address. @param {string} room @param {Host} host */
  constructor(root, room, { user, pass }) {
    this.#root = root;
    this.#room = `/rooms/${encodeURIComponent(room)}`;
    this.#user = user;
    this.#getPass = pass;
  }

  /** Names this host in this room, for what is kept on the device. */
  get owner() {
    return JSON.stringify([this.#root + this.#room, this.#user]);
  }

  /** @returns {Promise<Stored>} */
  read() {
    return this.#call(this.#room, {});
  }

  /**
   * On base 0 it gives 401 rather than go on with a new pass, which may be for a new room.
   * @param {unknown} patch @param {number} base @param {string} key @returns {Promise<Stored>}
   */
  write(patch, base, key) {
    const headers = { 'Content-Type': 'application/merge-patch+json', 'Idempotency-Key': key };
    const body = JSON.stringify(patch);
    return this.#call(`${this.#room}?base=${base}`, { method: 'PATCH', headers, body }, base > 0);
  }

  /** @param {Blob} body @returns {Promise<{ value: string }>} */
  upload(body) {
    const headers = { 'Idempotency-Key': randomKey() };
    const options = { method: 'POST', headers, body, timeout: UPLOAD_TIMEOUT };
    return this.#call(`${this.#room}/images`, options);
  }

  /**
   * It needs no key, since a user has one claim however often they ask. It names the user, so that
   * a pass for somebody else is refused: a claim cannot be given back.
   * @param {string} theme @returns {Promise<Claim>}
   */
  claim(theme) {
    return this.#call(`/templates/${encodeURIComponent(theme)}/edition/claims`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ user: this.#user }),
    });
  }

  async claims() {
    /** @type {Claim[]} */
    const claims = [];
    const query = new URLSearchParams({ user: this.#user, limit: String(CLAIMS_PER_PAGE) });
    for (let count = 0; count < MOST_CLAIM_PAGES; count += 1) {
      const page = await this.#call(`/claims?${query}`, {});
      claims.push(...page.items);
      if (!page.next_cursor) break;
      query.set('cursor', page.next_cursor);
    }
    return claims;
  }

  /** @param {string} path @param {Parameters<typeof request>[1]} options */
  async #call(path, options, mayRenew = true) {
    for (let tries = 1; ; tries += 1) {
      await this.#pause();
      const pass = (this.#pass ??= await this.#newPass());
      const headers = { ...options.headers, Authorization: `Bearer ${pass}` };
      try {
        return await request(this.#root + path, { ...options, headers }, (it) => it.json());
      } catch (thrown) {
        const error = ThemekeepError.from(thrown);
        if (error.status === 401) this.#pass = undefined;
        if (error.status === 401 && mayRenew) {
          mayRenew = false;
          continue;
        }
        if (!error.mayPass) throw error;
        const backOff = tries < TRIES ? FIRST_PAUSE * 2 ** (tries - Math.random()) : 0;
        this.#setback = { error, until: performance.now() + Math.max(error.retryAfter, backOff) };
        if (tries >= TRIES) throw error;
      }
    }
  }

  async #pause() {
    const left = (this.#setback?.until ?? 0) - performance.now();
    if (left > LONGEST_PAUSE) throw this.#setback?.error;
    if (left > 0) await new Promise((resolve) => setTimeout(resolve, left));
  }

  /** @returns {Promise<string>} */
  async #newPass() {
    try {
      return await new Promise((resolve, reject) => {
        AbortSignal.timeout(PASS_TIMEOUT).onabort = reject;
        Promise.resolve(this.#getPass()).then(resolve, reject);
      });
    } catch (cause) {
      throw new ThemekeepError({ code: 'no_pass', detail: 'The app gave no pass.' }, { cause });
    }
  }
}
