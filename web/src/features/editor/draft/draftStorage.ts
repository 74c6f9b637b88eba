/**
 * Keeps unsaved drafts in the browser. Each has one owning tab, and no other touches it until that
 * tab is gone. A tab remembers which is its own, and so finds it again after a reload.
 */
import { randomKey } from '@/lib/browser';
import { asObject, type JsonObject } from '@/lib/json';
import { readJson, stringifyJson } from '@/lib/jsonText';
import { claim } from '@/lib/ownership';
import { readStored, writeStored } from '@/lib/storage';
import { isClean, settle, type Draft, type Head } from './draft';

interface Entry {
  id: string;
  line: string;
  fields: JsonObject;
}

/** One draft a line, oldest first. Version 0.1.0 gave them no id, so their text stands for one. */
function entriesAt(key: string): Entry[] {
  const lines = readStored('localStorage', key)?.split('\n') ?? [];
  return lines.map((line) => {
    const { id, ...fields } = asObject(readJson(line).value);
    return { id: typeof id === 'string' ? id : line, line, fields };
  });
}

export class DraftStorage {
  readonly #key: string;
  readonly #id: string;

  private constructor(key: string, id: string) {
    this.#key = key;
    this.#id = id;
    writeStored('sessionStorage', key, id);
  }

  /** Takes this tab's own draft, or else the newest that a closed tab left, or else a new one. */
  static async open(userId: string, templateId: string): Promise<DraftStorage> {
    const key = `draft:${userId}:${templateId}`;
    const own = readStored('sessionStorage', key);
    const ids = entriesAt(key).map(({ id }) => id);
    for (const id of [...ids.filter((id) => id === own), ...ids.toReversed()]) {
      if (await claim(`draft:${id}`)) return new DraftStorage(key, id);
    }
    const id = randomKey();
    await claim(`draft:${id}`, true);
    return new DraftStorage(key, id);
  }

  load(head: Head): Draft {
    const kept = entriesAt(this.#key).find(({ id }) => id === this.#id)?.fields;
    return Array.isArray(kept?.edits) ? settle({ edits: [], ...kept, head }) : { edits: [], head };
  }

  /** Answers whether the draft would now survive a reload. */
  keep(draft: Draft): boolean {
    const entries = entriesAt(this.#key);
    const lines = entries.filter(({ id }) => id !== this.#id).map(({ line }) => line);
    // Needless writes could cross with another tab's.
    if (isClean(draft) && lines.length === entries.length) return true;

    const { edits, save, unparsed } = draft;
    const pin = unparsed === undefined ? undefined : draft.pin;
    if (!isClean(draft)) lines.push(stringifyJson({ id: this.#id, edits, save, unparsed, pin }));
    return writeStored('localStorage', this.#key, lines.join('\n') || null);
  }
}
