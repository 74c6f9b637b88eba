// Follows a look: its JSON, its stylesheet and its images, which are kept and dropped together.
import { dress, undress } from './dress.js';
import { Follower } from './follower.js';
import { fetchImages, LocalUrls } from './images.js';
import { revalidate, ThemekeepError } from './request.js';
import { Shelf } from './shelf.js';

/** @import { Copy } from './request.js' */
/** @import { Look as PublicLook, LookState } from './themekeep.js' */
/** @typedef {{ json: Copy, css: Copy, images: import('./images.js').Images }} KeptLook */

/** Another node's answer may be a second old. */
const NODES_AGREE_AFTER = 1500;
const MOST_IMAGE_BYTES = 16 << 20;
const NO_LOOK = { id: null, revision: null, config: {}, files: {} };

/** @type {Shelf<KeptLook>} */
const keptLooks = new Shelf('looks');

/** @extends {Follower<LookState>} @implements {PublicLook} */
export class Look extends Follower {
  #url;
  /** The URL that `#kept` is of. */
  #keptUrl = '';
  /** @type {KeptLook | undefined} */
  #kept;
  #localUrls = new LocalUrls();
  #changedAt = -Infinity;
  #isSettled = false;

  /** @param {string} url @param {number} interval */
  constructor(url, interval) {
    super({ status: 'loading', ...NO_LOOK, images: {} }, interval);
    this.#url = url;
    void this.refresh();
  }

  /** @param {import('./dress.js').Styled} element */
  apply(element) {
    const stop = this.subscribe(({ images }) => dress(element, this.#kept?.css.text ?? '', images));
    return () => {
      stop();
      undress(element);
    };
  }

  /** For its room, which knows first that the look has changed, or moved. @param {string} url */
  expectChange(url) {
    this.#url = url;
    this.#changedAt = performance.now();
    void this.refresh();
  }

  /** @override */
  close() {
    super.close();
    this.#localUrls.of({});
  }

  /** @override */
  async check() {
    const url = this.#url;
    if (url !== this.#keptUrl) {
      await keptLooks.delete(this.#keptUrl);
      [this.#keptUrl, this.#kept] = [url, await keptLooks.get(url)];
      this.#show('loading');
    }
    try {
      await this.#update(url);
      this.#show('live');
      return this.#isSettled ? undefined : NODES_AGREE_AFTER;
    } catch (thrown) {
      const { status, retryAfter } = ThemekeepError.from(thrown);
      const isGone = status === 404 || status === 410;
      if (isGone) this.#kept = void (await keptLooks.delete(url));
      this.#show(isGone ? 'gone' : 'offline');
      return retryAfter;
    }
  }

  /**
   * While nothing changes this is one 304. Around a change the stylesheet is asked for too, until
   * no node can have an older one.
   * @param {string} url
   */
  async #update(url) {
    const [kept, startedAt] = [this.#kept, performance.now()];
    const json = await revalidate(url, kept?.json);
    const isSame = json.text === kept?.json.text;
    if (!isSame) this.#changedAt = performance.now();
    const css = isSame && this.#isSettled ? kept.css : await revalidate(`${url}.css`, kept?.css);
    const images = await fetchImages(imagesIn(JSON.parse(json.text), css), kept?.images ?? {});
    this.#isSettled = startedAt > this.#changedAt + NODES_AGREE_AFTER;
    const hasNewImages = Object.keys(images).some((image) => !kept || !(image in kept.images));
    if (this.isClosed || (isSame && css.text === kept.css.text && !hasNewImages)) return;
    await keptLooks.put(url, { json, css, images });
    this.#kept = { json, css, images };
  }

  /** @param {LookState['status']} status */
  #show(status) {
    if (this.isClosed) return;
    const { json, css, images = {} } = this.#kept ?? {};
    const look = json ? JSON.parse(json.text) : NO_LOOK;
    // With the stylesheet's tag, so that a change to it alone is a new state.
    this.publish({ status, ...look, images: this.#localUrls.of(images), etag: css?.etag });
  }
}

/** Those that the stylesheet names, as far as they fit. @param {LookState} look @param {Copy} css */
function imagesIn({ files }, css) {
  let room = MOST_IMAGE_BYTES;
  const named = new Set(
    Array.from(css.text.matchAll(/url\("(.*?)"\)/g), (match) => match[1] ?? ''),
  );
  return [...named].filter((url) => {
    const file = files[url];
    if (!file?.content_type.startsWith('image/') || file.size > room) return false;
    room -= file.size;
    return true;
  });
}
