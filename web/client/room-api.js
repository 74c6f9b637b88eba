// One room's routes, with a pass that is renewed, and retries that repeat a request exactly.
import { request, ThemekeepError } from './request.js';

/** @typedef {Pick<import('./themekeep.js').RoomState, 'theme' | 'overrides' | 'url'> & { revision: number }} Stored */

const TRIES = 4;
const FIRST_PAUSE = 250;
/** A longer `Retry-After` is not waited for: requests fail at once until it is over. */
const LONGEST_PAUSE = 10_000;
const PASS_TIMEOUT = 15_000;
const UPLOAD_TIMEOUT = 300_000;

/** `randomUUID` is missing on plain http. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

export class RoomApi {
  #url;
  #getPass;
  /** @type {string | undefined} */
  #pass;
  /** @type {{ error: ThemekeepError, until: number } | undefined} */
  #setback;

  /** @param {string} url @param {() => Promise<string>} getPass */
  constructor(url, getPass) {
    this.#url = url;
    this.#getPass = getPass;
  }

  /** @returns {Promise<Stored>} */
  read() {
    return this.#call('', {});
  }

  /** @param {unknown} patch @param {number} base @param {string} key @returns {Promise<Stored>} */
  write(patch, base, key) {
    const headers = { 'Content-Type': 'application/merge-patch+json', 'Idempotency-Key': key };
    return this.#call(`?base=${base}`, { method: 'PATCH', headers, body: JSON.stringify(patch) });
  }

  /** @param {Blob} body @returns {Promise<{ value: string }>} */
  upload(body) {
    const headers = { 'Idempotency-Key': randomKey() };
    return this.#call('/images', { method: 'POST', headers, body, timeout: UPLOAD_TIMEOUT });
  }

  /** @param {string} path @param {Parameters<typeof request>[1]} options */
  async #call(path, options) {
    for (let tries = 1, hasRenewed = false; ; tries += 1) {
      await this.#pause();
      const pass = (this.#pass ??= await this.#newPass());
      const headers = { ...options.headers, Authorization: `Bearer ${pass}` };
      try {
        return await request(this.#url + path, { ...options, headers }, (it) => it.json());
      } catch (thrown) {
        const error = ThemekeepError.from(thrown);
        if (error.status === 401 && !hasRenewed) {
          this.#pass = undefined;
          hasRenewed = true;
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
