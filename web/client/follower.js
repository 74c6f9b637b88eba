// A state that is checked now and then, and that tells its listeners when it has changed.

/** @template State */
export class Follower {
  #state;
  #interval;
  #changes = new EventTarget();
  #closing = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #running = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #queued;

  /** @param {State} state @param {number} interval */
  constructor(state, interval) {
    this.#state = state;
    this.#interval = interval;
    const { signal } = this.#closing;
    globalThis.document?.addEventListener('visibilitychange', this.#poll, { signal });
    globalThis.addEventListener?.('online', this.#poll, { signal });
  }

  get state() {
    return this.#state;
  }

  /** @param {(state: State) => void} listener */
  subscribe(listener) {
    const tell = () => listener(this.#state);
    this.#changes.addEventListener('change', tell);
    tell();
    return () => this.#changes.removeEventListener('change', tell);
  }

  refresh() {
    return this.checkSoon();
  }

  /** Checks never overlap, and all who ask during one share the next. @protected */
  checkSoon() {
    return (this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return (this.#running = this.#checkAndSchedule());
    }));
  }

  close() {
    this.#closing.abort();
    clearTimeout(this.#timer);
  }

  /**
   * Never rejects. It may resolve to the milliseconds until the next check.
   * @protected @returns {Promise<number | void>}
   */
  async check() {}

  /** @protected @param {State} state */
  publish(state) {
    if (this.isClosed || JSON.stringify(state) === JSON.stringify(this.#state)) return;
    this.#state = state;
    this.#changes.dispatchEvent(new Event('change'));
  }

  /** @protected */
  get isClosed() {
    return this.#closing.signal.aborted;
  }

  async #checkAndSchedule() {
    clearTimeout(this.#timer);
    const pause = this.isClosed ? undefined : await this.check();
    if (!this.isClosed) this.#timer = setTimeout(this.#poll, pause || this.#interval);
  }

  #poll = () => {
    if (!globalThis.document?.hidden) void this.checkSoon();
  };
}
