// Copies of images, for when the server cannot be reached.
import { request, ThemekeepError } from './request.js';

/** By URL. `null` is one that the server refused. @typedef {Record<string, Blob | string | null>} Images */

const MOST_IMAGES = 64;
const IMAGE_TIMEOUT = 60_000;

/**
 * The images at `urls`, and no others. Those that could not be fetched this time are left out.
 * @param {string[]} urls @param {Images} kept @returns {Promise<Images>}
 */
export async function fetchImages(urls, kept) {
  const fetchOne = async (/** @type {string} */ url) => {
    try {
      if (url in kept) return [[url, kept[url]]];
      return [[url, await request(url, { timeout: IMAGE_TIMEOUT }, readImage)]];
    } catch (error) {
      return ThemekeepError.from(error).mayPass ? [] : [[url, null]];
    }
  };
  const entries = await Promise.all([...new Set(urls)].slice(0, MOST_IMAGES).map(fetchOne));
  return Object.fromEntries(entries.flat());
}

/**
 * An SVG becomes a `data:` URL. Opened at a `blob:` URL, it could run scripts in the app's origin.
 * @param {Response} response
 */
async function readImage(response) {
  const blob = await response.blob();
  if (!blob.type.includes('svg')) return blob;
  const bytes = Array.from(new Uint8Array(await blob.arrayBuffer()), (it) =>
    String.fromCharCode(it),
  );
  return `data:image/svg+xml;base64,${btoa(bytes.join(''))}`;
}

/** Gives each copy a URL, and frees it when the copy has gone. */
export class LocalUrls {
  /** @type {Record<string, string>} */
  #urls = {};

  /** @param {Images} images */
  of(images) {
    const earlier = this.#urls;
    this.#urls = {};
    for (const [url, image] of Object.entries(images)) {
      if (image instanceof Blob) this.#urls[url] = earlier[url] ?? URL.createObjectURL(image);
      else if (image) this.#urls[url] = image;
    }
    for (const [url, local] of Object.entries(earlier))
      if (!this.#urls[url]) URL.revokeObjectURL(local);
    return this.#urls;
  }
}
