/** Sends a draft to the server, one request at a time, until nothing that can be saved is left. */
import { isPassing, problemOf } from '@/api/problem';
import type { FieldError, Problem } from '@/api/types';
import { randomKey } from '@/lib/browser';
import { getAt } from '@/lib/pointer';
import { Store } from '@/lib/store';
import type { OwnEdits } from '@/ui/ownEdits';
import { blame } from './blame';
import {
  beginSave,
  finishSave,
  hasWork,
  isClean,
  obstacleAt,
  pinField,
  receive,
  refuseSave,
  settle,
  shown,
  type Draft,
  type Head,
  type Obstacle,
  type Save,
} from './draft';

const TYPING_PAUSE_MS = 600;
const MAX_RETRY_DELAY_MS = 10_000;
/** These are said before the server looks at a save's key. */
const SHUT_OUT: (Problem['code'] | undefined)[] = ['unauthenticated', 'forbidden', 'not_found'];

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

/** "Saved" only when the server has confirmed everything that was typed. */
export function statusOf({ draft, failure }: SaverState): OwnEdits['status'] {
  return isClean(draft) ? 'saved' : hasWork(draft) && !failure ? 'saving' : 'unsaved';
}

/** Some refusals are the fault of a value, and yet name none. */
function errorsOf({ code, detail, errors }: Problem): FieldError[] {
  const namesNone = code === 'too_large' || code === 'malformed_body';
  return errors ?? (namesNone ? [{ path: '', message: detail, rule: code }] : []);
}

/** A write that was not sent, because of what it would have replaced. */
export class Obstructed extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle);
  }
}

export class Autosaver {
  readonly state: Store<SaverState>;
  readonly #backend: Backend;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #running = false;
  /** The one request that is out. It never rejects. */
  #sending: Promise<unknown> | undefined;
  #failures = 0;
  /** Parts of a refused save that are still to be tried apart. */
  #trials: string[] = [];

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

  /** Takes in news of the template. An older head is late news, unless a backup was restored. */
  async follow(head: Head): Promise<void> {
    this.update((draft) => receive(draft, head));
    if (head.revision < this.state.get().draft.head.revision) await this.#reload().catch(() => {});
  }

  async saveNow(): Promise<void> {
    if (this.#sending || !this.#running) return;
    const isRepeat = this.state.get().draft.save !== undefined;
    if (!isRepeat) this.update((draft) => this.#begin(draft));
    const { save } = this.state.get().draft;
    if (!save) return;

    this.#sending = this.#attempt(save, isRepeat).catch((error: unknown) => error);
    const thrown = await this.#sending;
    this.#sending = undefined;
    // What was sent may have been discarded meanwhile.
    const failure = hasWork(this.state.get().draft) ? thrown : undefined;
    this.state.set({ ...this.state.get(), failure });
    this.#failures = failure === undefined ? 0 : this.#failures + 1;
    // Waiting brings no rights. The editor saves again when the session has them.
    if (problemOf(failure)?.code === 'forbidden') return this.#callOffSave();
    this.#saveAfter(Math.min(TYPING_PAUSE_MS * 2 ** this.#failures, MAX_RETRY_DELAY_MS));
  }

  /**
   * Has `write` replace the values at `paths` by another route, between two saves. What was typed
   * there is saved first, and what is typed meanwhile follows from the new values.
   */
  async replaceValues(paths: string[], write: (base: number) => Promise<Head>): Promise<void> {
    const asSeen = shown(this.state.get().draft);
    await this.#answered();
    await this.saveNow();
    // Not `#answered`: nothing may come between this check and the write.
    while (this.#sending) await this.#sending;

    const { draft } = this.state.get();
    const obstacle = obstacleAt(draft, paths, asSeen);
    // The cursor's field must show the change that the operator is to look at.
    if (obstacle === 'unseenChange')
      this.update((now) => pinField(pinField(now, undefined), now.pin?.path));
    if (obstacle) throw new Obstructed(obstacle);

    const written = write(draft.head.revision).then((head) => {
      const values = paths.map((path) => ({ path, value: getAt(head.config, path) }));
      this.update((now) => finishSave(now, head, values));
    });
    this.#sending = Promise.allSettled([written]).then(() => {
      this.#sending = undefined;
      this.#saveAfter(TYPING_PAUSE_MS);
    });
    await written;
  }

  async #answered(): Promise<void> {
    while (this.#sending) await this.#sending;
  }

  #begin(draft: Draft): Draft {
    const within = this.#trials.shift();
    const begun = beginSave(draft, randomKey(), within);
    return begun.save || within === undefined ? begun : this.#begin(draft);
  }

  /** Throws what the operator should be told. */
  async #attempt(save: Save, isRepeat: boolean): Promise<undefined> {
    try {
      const head = await this.#backend.send(save);
      this.update((draft) => finishSave(draft, head));
    } catch (error) {
      const problem = problemOf(error);
      // It may have been written, now or by an earlier attempt. Only its key can find out.
      const isUnknown = isPassing(error) || (isRepeat && SHUT_OUT.includes(problem?.code));
      if (!problem || isUnknown) throw error;

      const isStale = problem.code === 'edit_conflict' || problem.code === 'unknown_base';
      if (isStale) await this.#reload();
      const sent = save.edits.map(({ path }) => path);
      const { errors, trials } = blame(sent, errorsOf(problem), this.state.get().draft.head.config);
      this.#trials.unshift(...trials);
      this.update((draft) => refuseSave(draft, errors));
      if (!isStale && errors.size + trials.length === 0) throw error;
    }
  }

  /** What the server says now is so, even if it is older than what it said before. */
  async #reload(): Promise<void> {
    const known = this.state.get().draft.head;
    const head = await this.#backend.load();
    this.update((draft) =>
      draft.head === known ? settle({ ...draft, head }) : receive(draft, head),
    );
  }

  #callOffSave(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #saveAfter(delay: number): void {
    this.#callOffSave();
    if (!this.#running || !hasWork(this.state.get().draft)) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      void this.saveNow();
    }, delay);
  }
}
