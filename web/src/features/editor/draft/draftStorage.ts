/**
 * Keeps a draft in the browser, twice: with the tab, so that two tabs never overwrite each
 * other's on a reload, and with the browser, so that a new tab finds what a closed one left.
 */
import { asObject, parseJson } from '@/lib/json';
import { readStored, writeStored } from '@/lib/storage';
import { isClean, type Draft, type Head } from './draft';

export class DraftStorage {
  readonly #key: string;
  #stored: string | null;

  constructor(userId: string, templateId: string) {
    this.#key = `draft:${userId}:${templateId}`;
    this.#stored = readStored('sessionStorage', this.#key) ?? readStored('localStorage', this.#key);
  }

  load(head: Head): Draft {
    try {
      const kept = asObject(parseJson(this.#stored ?? '{}'));
      return Array.isArray(kept.edits) ? { edits: [], ...kept, head } : { edits: [], head };
    } catch {
      return { edits: [], head };
    }
  }

  /** Answers whether the draft would now survive a reload. */
  keep(draft: Draft): boolean {
    const { edits, save, unparsed } = draft;
    const pin = unparsed === undefined ? undefined : draft.pin;
    const text = isClean(draft) ? null : JSON.stringify({ edits, save, unparsed, pin });
    if (text !== null || readStored('localStorage', this.#key) === this.#stored) {
      writeStored('localStorage', this.#key, text);
    }
    this.#stored = text;
    return writeStored('sessionStorage', this.#key, text) || text === null;
  }
}
