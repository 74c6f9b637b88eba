// The themes that a room may choose.
import { fetchImages, LocalUrls } from './images.js';
import { nearestLocale } from './locales.js';
import { revalidate, ThemekeepError } from './request.js';
import { Shelf } from './shelf.js';

/** @import { Theme, ThemeQuery } from './themekeep.js' */
/** @typedef {Omit<Theme, 'name' | 'lang'> & { name: Record<string, string> }} Listed */
/** By URL, in order. @typedef {Record<string, import('./request.js').Copy>} Pages */

const PAGE_SIZE = 200;
const MOST_PAGES = 50;

/** @type {Shelf<{ pages: Pages, covers: import('./images.js').Images }>} */
const keptCatalogues = new Shelf('catalogues');

/** @param {Listed} theme */
const smallCover = ({ cover }) => (cover ? `${cover}?w=640` : '');

export class Catalogue {
  #url;
  /** For each tag. @type {Map<string, LocalUrls>} */
  #localUrls = new Map();

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
  }

  /** @param {ThemeQuery} query @returns {Promise<Theme[]>} */
  async list({ tag = '', locales = globalThis.navigator?.languages ?? [] }) {
    const url = `${this.#url}?limit=${PAGE_SIZE}${tag && `&tag=${encodeURIComponent(tag)}`}`;
    const kept = await keptCatalogues.get(url);
    const pages = await fetchPages(url, kept?.pages ?? {}).catch((error) => {
      if (kept && ThemekeepError.from(error).mayPass) return kept.pages;
      throw ThemekeepError.from(error);
    });
    /** @type {Listed[]} */
    const listed = Object.values(pages).flatMap(({ text }) => JSON.parse(text).items);

    // The list does not wait for its covers: until they are kept, they come from the server.
    const keptCovers = kept?.covers ?? {};
    await keptCatalogues.put(url, { pages, covers: keptCovers });
    void fetchImages(listed.map(smallCover).filter(Boolean), keptCovers).then((covers) =>
      keptCatalogues.put(url, { pages, covers }),
    );
    const localUrls = this.#localUrls.get(tag) ?? new LocalUrls();
    this.#localUrls.set(tag, localUrls);
    const covers = localUrls.of(keptCovers);

    return listed.map((theme) => {
      const lang = nearestLocale(Object.keys(theme.name), locales) ?? '';
      const name = theme.name[lang] ?? theme.slug ?? theme.id;
      return {
        ...theme,
        name,
        lang,
        cover: covers[smallCover(theme)] ?? (smallCover(theme) || null),
      };
    });
  }
}

/** @param {string} first @param {Pages} kept */
async function fetchPages(first, kept) {
  /** @type {Pages} */
  const pages = {};
  for (let url = first, count = 0; url && count < MOST_PAGES; count += 1) {
    const page = (pages[url] = await revalidate(url, kept[url]));
    const cursor = JSON.parse(page.text).next_cursor;
    url = cursor ? `${first}&cursor=${encodeURIComponent(cursor)}` : '';
  }
  return pages;
}
