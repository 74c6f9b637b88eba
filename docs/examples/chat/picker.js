// A tile for each theme in the catalogue. A limited edition's shows its stock, and can be claimed.
import { copyOf, find, say } from './page.js';

/** @import { Edition, Room, Theme, Themekeep } from './themekeep.js' */

const REFRESH_EVERY = 5000;

export class Picker {
  #themekeep;
  #room;
  #attempt;
  /** @type {Theme[]} */
  #themes = [];
  /** By theme. @type {Map<string, HTMLElement>} */
  #tiles = new Map();
  /** The numbers of the host's claims, by theme. @type {Map<string, number>} */
  #numbers = new Map();
  /** The editions' counts when the host's claims were last read, if they ever were. */
  #countsRead = '';
  #isRefreshing = false;

  /** @param {Themekeep} themekeep @param {Room} room @param {(work: () => Promise<unknown>) => Promise<void>} attempt */
  constructor(themekeep, room, attempt) {
    this.#themekeep = themekeep;
    this.#room = room;
    this.#attempt = attempt;
  }

  async start() {
    await this.#readThemes();
    this.#readClaims().catch(() => {});
    setInterval(this.#refresh, REFRESH_EVERY);
    addEventListener('online', this.#refresh);
    document.addEventListener('visibilitychange', this.#refresh);
  }

  /** @param {unknown} id */
  nameOf(id) {
    return this.#themes.find((theme) => theme.id === id)?.name;
  }

  show() {
    for (const { id, edition } of this.#themes) {
      const tile = this.#tiles.get(id);
      const number = this.#numbers.get(id);
      const { text, isOffered } = edition ? offerOf(edition, number) : NO_OFFER;
      say(find('.stock', tile), text);
      find('button', tile).hidden = !isOffered;
      // Until the claims are known, as when offline, the server decides.
      const disabled = Boolean(edition && !number && this.#countsRead);
      Object.assign(find('input', tile), { checked: id === this.#room.state.theme, disabled });
    }
    find('#no-themes').hidden = this.#themes.length > 0;
  }

  #refresh = async () => {
    if (document.hidden || this.#isRefreshing) return;
    this.#isRefreshing = true;
    // What is shown stays up until a later try succeeds.
    await this.#readThemes()
      .then(() => this.#readClaims())
      .catch(() => {});
    this.#isRefreshing = false;
  };

  /** Tiles stay where they are, so that none moves from under a finger or loses the focus. */
  async #readThemes() {
    this.#themes = await this.#themekeep.themes();
    for (const theme of this.#themes) if (!this.#tiles.has(theme.id)) this.#addTile(theme);
    const listed = new Set(this.#themes.map(({ id }) => id));
    for (const [id, tile] of this.#tiles) tile.hidden = !listed.has(id);
    this.show();
  }

  /** Any new claim may be the host's: made on another device, or one whose answer was lost. */
  async #readClaims() {
    const counts = this.#themes.flatMap(({ id, edition }) =>
      edition ? [id, edition.claimed] : [],
    );
    if (counts.length === 0 || counts.join() === this.#countsRead) return;
    for (const { template, number } of await this.#room.claims())
      this.#numbers.set(template, number);
    this.#countsRead = counts.join();
    this.show();
  }

  /** @param {Theme} theme */
  #addTile(theme) {
    const [{ id }, tile] = [theme, tileOf(theme)];
    const [radio, button] = [find('input', tile), find('button', tile)];
    radio.onchange = () => this.#attempt(() => this.#room.edit().save({ theme: id }));
    button.onclick = async () => {
      button.textContent = 'Claiming…';
      await this.#attempt(async () => this.#numbers.set(id, (await this.#room.claim(id)).number));
      button.textContent = 'Claim';
      if (this.#numbers.has(id)) radio.focus();
      await this.#refresh();
    };
    this.#tiles.set(id, tile);
    find('#themes').append(tile);
  }
}

const NO_OFFER = { text: '', isOffered: false };

/** @param {Edition} edition @param {number | undefined} number Of the host's claim. */
function offerOf({ stock, claimed, opens_at, closes_at }, number) {
  if (number) return { text: `Yours: no. ${number} of ${stock}`, isOffered: false };
  if (claimed >= stock) return { text: 'Sold out', isOffered: false };
  if (closes_at && Date.parse(closes_at) <= Date.now()) return { text: 'Closed', isOffered: false };
  if (!opens_at || Date.parse(opens_at) <= Date.now())
    return { text: `${stock - claimed} of ${stock} left`, isOffered: true };
  // Still offered, so that a device whose clock is slow does not miss the rush.
  const time = new Date(opens_at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return { text: `Opens ${time}`, isOffered: true };
}

/** @param {Theme} theme */
function tileOf({ id, name, lang, cover, swatch }) {
  const tile = copyOf('#tile');
  Object.assign(find('.name', tile), { textContent: name, lang });
  if (cover) Object.assign(find('img', tile), { src: cover, hidden: false });
  const colors = (matchMedia('(prefers-color-scheme: dark)').matches && swatch.dark) || swatch;
  for (const part of /** @type {const} */ (['background', 'incoming', 'outgoing']))
    tile.style.setProperty(`--${part}`, colors[part]);
  find('.stock', tile).id = `stock-${id}`;
  find('input', tile).setAttribute('aria-describedby', `stock-${id}`);
  find('button', tile).ariaLabel = `Claim ${name}`;
  return tile;
}
