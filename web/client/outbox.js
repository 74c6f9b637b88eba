// The saves that the server does not have yet.
//
// Each remembers the room as its author saw it, with their own saves since. It may be sent on a
// newer base only if its fields still have those values there. So a host never conflicts with
// themselves, and never replaces what they have not seen, however old their base is.
import { covers, isSameValue, pointerTo, valueAt, withChanges } from './changes.js';
import { ThemekeepError } from './request.js';
import { randomKey } from './room-api.js';
import { Shelf } from './shelf.js';

/** @import { Change } from './changes.js' */
/** @import { Stored } from './room-api.js' */
/**
 * @typedef {object} Save
 * @property {string} id Sorts by age.
 * @property {Change[]} changes
 * @property {Stored} seen
 * @property {number} [base] Set while the server may have it. It is then only ever repeated.
 * @property {'saved' | 'replaced' | ThemekeepError} [end]
 */
/** @typedef {{ changes: Change[], next?: Landing }} Landing */

const MOST_SAVES = 32;

/** @param {Change} change */
const isTheme = (change) => pointerTo(change) === '/theme';

/** An entry for each save, so that two tabs never overwrite each other's. @type {Shelf<Save>} */
const keptSaves = new Shelf('saves');

export class Outbox {
  #owner;
  #lastTime = 0;
  /** Those that reached the shelf, where a tab that opens later finds them. @type {WeakSet<Save>} */
  #shared;
  /** The end of a chain, of which each open edit holds the part that it has yet to see. @type {Landing} */
  #landing = { changes: [] };

  /** @param {string} owner @param {Save[]} saves */
  constructor(owner, saves) {
    this.#owner = owner;
    this.saves = saves;
    this.#shared = new WeakSet(saves);
  }

  /** @param {string} owner */
  static async open(owner) {
    return new Outbox(owner, (await keptSaves.startingWith(owner)) ?? []);
  }

  /** Drops what another tab has sent, replaced or given up. */
  async catchUp() {
    const shared = this.saves.filter((save) => this.#shared.has(save));
    const kept = shared.length > 0 && (await keptSaves.startingWith(this.#owner));
    if (!kept) return;
    for (const save of shared) {
      const left = kept.find(({ id }) => id === save.id)?.changes.map(pointerTo) ?? [];
      this.drop(save, (change) => !left.includes(pointerTo(change)));
    }
  }

  /** Gives `seen` with the saves that land from now on. @param {Stored} seen */
  watch(seen) {
    let landing = this.#landing;
    return () => {
      while (landing.next) seen = withChanges(seen, (landing = landing.next).changes);
      return seen;
    };
  }

  /** @param {Stored} seen @param {Change[]} changes */
  add(seen, changes) {
    if (this.saves.length >= MOST_SAVES) {
      const detail = `${MOST_SAVES} saves are waiting. Reconnect, or settle the conflicts.`;
      throw new ThemekeepError({ code: 'too_many_saves', detail });
    }
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    /** @type {Save} */
    const save = { id: `${this.#lastTime}-${randomKey()}`, changes, seen };
    this.saves = [...this.saves, save];
    void this.update(save, {});
    return save;
  }

  /** Resolves once that would outlast a reload. @param {Save} save @param {Partial<Save>} fields */
  async update(save, fields) {
    const kept = this.#keep(Object.assign(save, fields));
    // What a later save sets is not sent first, so dragging a colour does not grow the queue.
    /** @type {Change[]} */
    let later = [];
    const isReplaced = (/** @type {Change} */ change) => later.some((it) => covers(it, change));
    for (const each of [...this.saves].reverse()) {
      // An override is checked against the theme that was chosen before it, so that choice stays.
      if (each.changes.some((it) => !isTheme(it) && !isReplaced(it)))
        later = later.filter((it) => !isTheme(it));
      this.drop(each, isReplaced);
      later.push(...each.changes);
    }
    await kept;
  }

  /** Takes changes out of a save, unless it was sent. @param {Save} save @param {(change: Change) => boolean} isUnwanted */
  drop(save, isUnwanted) {
    if (save.base !== undefined || !save.changes.some(isUnwanted)) return;
    save.changes = save.changes.filter((change) => !isUnwanted(change));
    if (save.changes.length === 0) this.end(save, 'replaced');
    else void this.#keep(save);
  }

  /** @param {Save} save @param {Stored} answer */
  land(save, answer) {
    // The answer has a theme's id, where the save may have had its slug.
    const changes = save.changes.map((it) =>
      isTheme(it) && !answer.is_later ? { ...it, value: answer.theme } : it,
    );
    // One that a conflict has held back must not undo this one.
    for (const older of this.saves.slice(0, Math.max(0, this.saves.indexOf(save))))
      this.drop(older, (change) => changes.some((it) => covers(it, change)));
    this.end(save, 'saved');
    this.#landing = this.#landing.next = { changes };
    for (const other of this.saves)
      void this.update(other, { seen: withChanges(other.seen, changes) });
  }

  /** @param {Save} save @param {Save['end']} end */
  end(save, end) {
    save.end = end;
    this.saves = this.saves.filter((other) => other !== save);
    void keptSaves.delete(this.#owner + save.id);
  }

  /** @param {Save} save */
  async #keep(save) {
    const key = this.#owner + save.id;
    if (this.#shared.has(save)) await keptSaves.replace(key, save);
    else if (await keptSaves.put(key, save)) this.#shared.add(save);
  }
}

/** Its changes that would replace a value which its author has not seen. @param {Save} save @param {Stored} stored */
export function clashesOf({ changes, seen, base }, stored) {
  if (base !== undefined) return [];
  return changes.filter(({ keys, value }) => {
    const theirs = valueAt(stored, keys);
    return !isSameValue(theirs, valueAt(seen, keys)) && !isSameValue(theirs, value);
  });
}
