// A room as one host has it: what the server last said, and their saves on top.
import { changesIn, fieldsIn, pointerTo, valueAt, withChanges } from './changes.js';
import { Follower } from './follower.js';
import { Look } from './look.js';
import { clashesOf, Outbox } from './outbox.js';
import { ThemekeepError } from './request.js';
import { Shelf } from './shelf.js';

/** @import { Change } from './changes.js' */
/** @import { Save } from './outbox.js' */
/** @import { RoomApi, Stored } from './room-api.js' */
/** @import { Conflict, Edit, Room as PublicRoom, RoomState } from './themekeep.js' */

/** Nothing was written, and the save may fit the room as it is now. */
const OUTDATED = ['edit_conflict', 'unknown_base', 'idempotency_mismatch'];
const MOST_SENDS_AT_ONCE = 40;

/** @type {Shelf<Stored>} */
const keptRooms = new Shelf('rooms');

/** Only deleting a room changes it. @param {Stored} stored */
const lookKey = ({ url }) => url.split('/').at(-1);

/** @extends {Follower<RoomState>} @implements {PublicRoom} */
export class Room extends Follower {
  #api;
  #owner;
  #outbox;
  #stored;
  #isStale = false;
  /** Why the last check failed. @type {ThemekeepError | null} */
  #trouble = null;
  /** @type {ThemekeepError | null} */
  #refusal = null;

  /** @param {RoomApi} api @param {number} interval */
  static async open(api, interval) {
    const { owner } = api;
    const stored = (await keptRooms.get(owner)) ?? (await api.read());
    return new Room({ api, owner, outbox: await Outbox.open(owner), stored }, interval);
  }

  /** @param {{ api: RoomApi, owner: string, outbox: Outbox, stored: Stored }} parts @param {number} interval */
  constructor({ api, owner, outbox, stored }, interval) {
    super({ ...stored, unsaved: 0, conflicts: [], offline: false, error: null }, interval);
    this.#api = api;
    this.#owner = owner;
    this.#outbox = outbox;
    this.#stored = stored;
    this.look = new Look(stored.url, interval);
    // The room is read only when its look has changed, which is the cheaper of the two to ask.
    this.look.subscribe(({ status }) => {
      if (status === 'gone') void keptRooms.delete(owner);
      this.#isStale ||= status === 'live' || status === 'gone';
      void this.#showAndSend();
    });
  }

  /** @returns {Edit} */
  edit() {
    const seen = this.#outbox.watch(this.#stored);
    return {
      save: async (patch) => {
        const save = this.#outbox.add(seen(), changesIn(JSON.parse(JSON.stringify(patch))));
        this.#refusal = null;
        this.#refuseIfDeleted();
        await this.#showAndSend();
        if (save.end instanceof ThemekeepError) throw save.end;
        return save.end ?? (clashesOf(save, this.#stored).length > 0 ? 'conflict' : 'waiting');
      },
    };
  }

  /** @param {Blob} picture */
  async upload(picture) {
    return (await this.#api.upload(picture)).value;
  }

  /** @param {string} theme */
  claim(theme) {
    return this.#api.claim(theme);
  }

  claims() {
    return this.#api.claims();
  }

  /** @override */
  async refresh() {
    this.#isStale = true;
    await this.checkSoon();
    await this.look.refresh();
  }

  /** @override */
  close() {
    super.close();
    this.look.close();
  }

  /** @override */
  async check() {
    try {
      for (let sent = 0; sent < MOST_SENDS_AT_ONCE; sent += 1) {
        await this.#outbox.catchUp();
        const save = this.#nextSave();
        if (!save) break;
        await this.#send(save);
      }
      if (this.#isStale && !this.#nextSave()) await this.#read();
      this.#trouble = null;
    } catch (error) {
      this.#isStale = true;
      this.#trouble = ThemekeepError.from(error);
    }
    this.#show();
  }

  /** One that was sent comes first, since the others' conflicts depend on how it ended. */
  #nextSave() {
    const saves = this.isClosed ? [] : this.#outbox.saves;
    const sent = saves.find(({ base }) => base !== undefined);
    return sent ?? saves.find((save) => clashesOf(save, this.#stored).length === 0);
  }

  /** @param {Save} save */
  async #send(save) {
    const base = save.base ?? this.#stored.revision;
    await this.#outbox.update(save, { base });
    // Base 0 outlasts the room's deletion, which only a read shows. The pass ends with the room.
    if (base === 0) await this.#read();
    if (save.end || (base === 0 && this.isClosed)) return;
    try {
      const answer = await this.#api.write(
        withChanges({}, save.changes),
        base,
        `${save.id}@${base}`,
      );
      this.#outbox.land(save, answer);
      this.#accept(answer);
    } catch (thrown) {
      const error = ThemekeepError.from(thrown);
      if (error.status === 401 && base === 0) return;
      if (error.mayPass || error.status === 401) throw error;
      if (!OUTDATED.includes(error.code)) return this.#refuse(save, error);
      void this.#outbox.update(save, { base: undefined });
      await this.#read();
    }
  }

  async #read() {
    this.#isStale = false;
    this.#accept(await this.#api.read());
  }

  /** @param {Stored} stored */
  #accept(stored) {
    if (this.isClosed) return;
    if (stored.revision !== this.#stored.revision || stored.url !== this.#stored.url)
      this.look.expectChange(stored.url);
    this.#stored = stored;
    void keptRooms.put(this.#owner, stored);
    this.#refuseIfDeleted();
    this.#show();
  }

  #refuseIfDeleted() {
    const deleted = { code: 'room_deleted', detail: 'The room was deleted before this was saved.' };
    for (const save of this.#outbox.saves)
      if (lookKey(save.seen) !== lookKey(this.#stored))
        this.#refuse(save, new ThemekeepError(deleted));
  }

  /** @param {Save} save @param {ThemekeepError} error */
  #refuse(save, error) {
    this.#outbox.end(save, (this.#refusal = error));
  }

  #showAndSend() {
    this.#show();
    return this.checkSoon();
  }

  #show() {
    const [stored, trouble, { saves }] = [this.#stored, this.#trouble, this.#outbox];
    const onTheirWay = saves.filter((save) => clashesOf(save, stored).length === 0);
    const shown = onTheirWay.reduce((room, save) => withChanges(room, save.changes), stored);
    this.publish({
      theme: shown.theme,
      overrides: withChanges({}, fieldsIn(shown.overrides)),
      url: stored.url,
      unsaved: saves.length,
      conflicts: saves.flatMap((save) => clashesOf(save, stored).map((it) => this.#conflict(it))),
      offline:
        this.look.state.status === 'offline' || (!!trouble?.mayPass && trouble.status !== 429),
      error: this.#refusal ?? (trouble?.code === 'no_pass' || !trouble?.mayPass ? trouble : null),
    });
  }

  /** Settling it covers only the value that it shows. @param {Change} change @returns {Conflict} */
  #conflict(change) {
    const [path, theirs] = [pointerTo(change), valueAt(this.#stored, change.keys)];
    const isThis = (/** @type {Change} */ other) => pointerTo(other) === path;
    const settle = (/** @type {(save: Save) => unknown} */ how) => () => {
      this.#outbox.saves.filter((save) => clashesOf(save, this.#stored).some(isThis)).forEach(how);
      return this.#showAndSend();
    };
    const seeTheirs = (/** @type {Save} */ { seen }) =>
      withChanges(seen, [{ keys: change.keys, value: theirs }]);
    return {
      path,
      mine: change.value,
      theirs,
      keepMine: settle((save) => this.#outbox.update(save, { seen: seeTheirs(save) })),
      takeTheirs: settle((save) => this.#outbox.drop(save, isThis)),
    };
  }
}
