/** Sends a draft to the server, one request at a time, until nothing that can be saved is left. */
import { isPassing, problemOf } from '@/api/problem';
import { randomKey } from '@/lib/browser';
import { overlaps } from '@/lib/pointer';
import { Store } from '@/lib/store';
import {
  beginSave,
  finishSave,
  hasWork,
  receive,
  refuseSave,
  type Draft,
  type Head,
  type Save,
} from './draft';

const TYPING_PAUSE_MS = 600;
const MAX_RETRY_DELAY_MS = 10_000;

export interface Backend {
  send: (save: Save) => Promise<Head>;
  load: () => Promise<Head>;
  /** Answers whether the draft would survive a reload. */
  keep: (draft: Draft) => boolean;
}

export interface SaverState {
  draft: Draft;
  kept: boolean;
  /** Why the last attempt failed, when no field is to blame. */
  failure?: unknown;
}

export class Autosaver {
  readonly state: Store<SaverState>;
  readonly #backend: Backend;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #running = false;
  #sending = false;
  #failures = 0;

  constructor(draft: Draft, backend: Backend) {
    this.state = new Store<SaverState>({ draft, kept: true });
    this.#backend = backend;
  }

  /** Answers with the function that stops it. */
  start(): () => void {
    this.#running = true;
    // Loading may have settled edits, which must not come back when the server's value moves on.
    this.#backend.keep(this.state.get().draft);
    this.#saveAfter(0);
    return () => {
      this.#running = false;
      clearTimeout(this.#timer);
    };
  }

  /** For what the operator does. The save waits for a pause in their typing. */
  edit(change: (draft: Draft) => Draft): void {
    this.update(change);
    this.#saveAfter(TYPING_PAUSE_MS);
  }

  /** For everything else. It must not put a save off, or a busy template would never get one. */
  update(change: (draft: Draft) => Draft): void {
    const state = this.state.get();
    const draft = change(state.draft);
    if (draft === state.draft) return;
    const failure = hasWork(draft) ? state.failure : undefined;
    this.state.set({
      draft,
      failure,
      kept: this.#running ? this.#backend.keep(draft) : state.kept,
    });
    if (this.#timer === undefined && failure === undefined) this.#saveAfter(TYPING_PAUSE_MS);
  }

  async saveNow(): Promise<void> {
    if (this.#sending || !this.#running) return;
    this.update((draft) => beginSave(draft, randomKey()));
    const { save } = this.state.get().draft;
    if (!save) return;

    this.#sending = true;
    const failure = await this.#attempt(save).catch((error: unknown) => error);
    this.#sending = false;
    this.state.set({ ...this.state.get(), failure });
    this.#failures = failure === undefined ? 0 : this.#failures + 1;
    this.#saveAfter(Math.min(TYPING_PAUSE_MS * 2 ** this.#failures, MAX_RETRY_DELAY_MS));
  }

  /** Throws what the operator should be told. */
  async #attempt(save: Save): Promise<undefined> {
    try {
      const head = await this.#backend.send(save);
      this.update((draft) => finishSave(draft, head));
    } catch (error) {
      const problem = problemOf(error);
      // It may have been written, now or by an earlier attempt. Only its key can find out.
      if (isPassing(error) || problem?.code === 'unauthenticated') throw error;

      const head = problem?.code === 'edit_conflict' ? await this.#backend.load() : undefined;
      const errors = problem?.errors ?? [];
      this.update((draft) => refuseSave(head ? receive(draft, head) : draft, errors));
      const blamed = errors.some(({ path }) =>
        save.edits.some((edit) => overlaps(edit.path, path)),
      );
      if (!head && !blamed) throw error;
    }
  }

  #saveAfter(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#running || !hasWork(this.state.get().draft)) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      void this.saveNow();
    }, delay);
  }
}
