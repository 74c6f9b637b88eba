// What outlasts a reload. It is in IndexedDB, which unlike the Cache API is there on plain http.
// Where that is missing, forbidden or full, nothing is kept and all else works.

/** Beyond this many entries, a shelf drops the one that was written longest ago. */
const CAPACITIES = { catalogues: 8, looks: 32, rooms: 256, saves: 1024 };

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('themekeep', 1);
    opening.onupgradeneeded = () => {
      for (const name of Object.keys(CAPACITIES))
        opening.result.createObjectStore(name).createIndex('age', 'at');
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
}

/**
 * Resolves once the transaction has ended, to its request's result if it went well.
 * @param {string} name @param {(store: IDBObjectStore) => IDBRequest} work @returns {Promise<any>}
 */
async function inStore(name, work) {
  try {
    const transaction = (await (database ??= openDatabase())).transaction(name, 'readwrite');
    const asked = work(transaction.objectStore(name));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
    });
  } catch {
    // Browsers close the connection of a page that has slept.
    database = undefined;
  }
}

/** @template Value */
export class Shelf {
  #name;

  /** @param {keyof typeof CAPACITIES} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {string} key @returns {Promise<Value | undefined>} */
  async get(key) {
    return (await inStore(this.#name, (store) => store.get(key)))?.value;
  }

  /**
   * In the order of their keys, or nothing if the shelf cannot be read.
   * @param {string} prefix @returns {Promise<Value[] | undefined>}
   */
  async startingWith(prefix) {
    /** @type {{ value: Value }[] | undefined} */
    const entries = await inStore(this.#name, (store) =>
      store.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)),
    );
    return entries?.map(({ value }) => value);
  }

  /** Resolves to whether it was kept. @param {string} key @param {Value} value */
  async put(key, value) {
    const outcome = await inStore(this.#name, (store) => {
      store.put({ value, at: Date.now() }, key);
      const keys = store.index('age').getAllKeys();
      keys.onsuccess = () =>
        keys.result.slice(0, -CAPACITIES[this.#name]).forEach((old) => store.delete(old));
      return keys;
    });
    return outcome !== undefined;
  }

  /** Does not bring back an entry that has gone. @param {string} key @param {Value} value */
  async replace(key, value) {
    await inStore(this.#name, (store) => {
      const found = store.openCursor(key);
      found.onsuccess = () => found.result?.update({ value, at: Date.now() });
      return found;
    });
  }

  /** @param {string} key */
  async delete(key) {
    await inStore(this.#name, (store) => store.delete(key));
  }
}

export async function forgetAll() {
  await Promise.all(Object.keys(CAPACITIES).map((name) => inStore(name, (it) => it.clear())));
}
