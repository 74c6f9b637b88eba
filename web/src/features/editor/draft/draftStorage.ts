/**
 * Keeps a draft in the browser, twice: with the tab, so that a reload finds its own, and in a list
 * with the browser, so that a new tab finds what a closed one left.
 */
import { asObject, parseJson } from '@/lib/json';
import { readStored, writeStored } from '@/lib/storage';
import { isClean, settle, type Draft, type Head } from './draft';

export class DraftStorage {
  readonly #key: string;
  #stored: string | null;

  constructor(userId: string, templateId: string) {
    this.#key = `draft:${userId}:${templateId}`;
    this.#stored = readStored('sessionStorage', this.#key) ?? this.#listed().at(-1) ?? null;
  }

  load(head: Head): Draft {
    try {
      const kept = asObject(parseJson(this.#stored ?? '{}'));
      return Array.isArray(kept.edits) ? settle({ edits: [], ...kept, head }) : { edits: [], head };
    } catch {
      return { edits: [], head };
    }
  }

  /** Answers whether the draft would now survive a reload. */
  keep(draft: Draft): boolean {
    const { edits, save, unparsed } = draft;
    const pin = unparsed === undefined ? undefined : draft.pin;
    const text = isClean(draft) ? null : JSON.stringify({ edits, save, unparsed, pin });
    if (text !== null || this.#stored !== null) {
      // A tab replaces only its own entry: another may be all that is left of a closed tab.
      const others = this.#listed().filter((each) => each !== this.#stored && each !== text);
      const all = text === null ? others : [...others, text];
      writeStored('localStorage', this.#key, all.length > 0 ? all.join('\n') : null);
    }
    this.#stored = text;
    return writeStored('sessionStorage', this.#key, text) || text === null;
  }

  /** One draft a line, oldest first. */
  #listed(): string[] {
    return readStored('localStorage', this.#key)?.split('\n') ?? [];
  }
}
