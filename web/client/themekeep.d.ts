/** Themekeep's client for apps: the catalogue, looks, claims, and rooms that their hosts dress. */

/** `url` is Themekeep's address, such as `https://themes.example`. */
export function connect(url: string, options?: Options): Themekeep;

export interface Options {
  /** Milliseconds between checks for changes, while the page is visible. 5,000 unless given. */
  interval?: number;
}

export interface Themekeep {
  /** The whole catalogue, or the last one if the server cannot be reached. */
  themes(query?: ThemeQuery): Promise<Theme[]>;
  /** Follows a room's `url`, or a theme's. It needs no pass. */
  look(url: string): Look;
  /** Opens a room for a host. Rejects if it can neither be read nor was kept on this device. */
  room(id: string, host: Host): Promise<Room>;
  /** Erases all that is kept on this device, unsent saves too. Close rooms and looks first. */
  forget(): Promise<void>;
}

export interface ThemeQuery {
  tag?: string;
  /** In order of preference. The browser's unless given. */
  locales?: readonly string[];
}

export interface Theme {
  id: string;
  slug: string | null;
  revision: number;
  /** In the nearest locale that the theme has, which is `lang`. */
  name: string;
  lang: string;
  tags: string[];
  /** For an `<img>`. */
  cover: string | null;
  swatch: Swatch & { dark: Swatch | null };
  /** When it leaves the catalogue. No further room may choose it then. */
  ends_at: string | null;
  /** If it has one, a host must claim the theme before choosing it. */
  edition: Edition | null;
}

export interface Edition {
  stock: number;
  /** As the catalogue had it, which may be two seconds behind. */
  claimed: number;
  opens_at: string | null;
  closes_at: string | null;
}

export interface Claim {
  /** The theme's id. */
  template: string;
  user: string;
  /** From 1, in the order of claiming. */
  number: number;
  claimed_at: string;
}

/** Hex colours. */
export type Swatch = Record<
  'background' | 'accent' | 'incoming' | 'incoming_text' | 'outgoing' | 'outgoing_text',
  string | null
>;

export interface Followed<State> {
  /** A new object after each change. */
  readonly state: State;
  /** Calls `listener` now and after each change, until the returned function is called. */
  subscribe(listener: (state: State) => void): () => void;
  /** Checks now. It never rejects: the state says how it went. */
  refresh(): Promise<void>;
  close(): void;
}

export interface Look extends Followed<LookState> {
  /** Keeps the look's `--tk-…` properties on `element`, until the returned function is called. */
  apply(element: ElementCSSInlineStyle & Element): () => void;
}

export interface LookState {
  /** `offline` shows what was kept. `gone` shows nothing: the room was deleted. */
  status: 'loading' | 'live' | 'offline' | 'gone';
  /** The theme's. */
  id: string | null;
  revision: number | null;
  config: Config;
  files: Record<string, { size: number; content_type: string }>;
  /** For an image's URL in `config`, one that works offline. */
  images: Record<string, string>;
}

/** As the theme's schema describes it. */
export interface Config {
  colors?: { accent?: string | null; [key: string]: unknown } | null;
  background?: { image?: string | null; [key: string]: unknown } | null;
  dark?: Config | null;
  customizable?: string[];
  [key: string]: unknown;
}

export interface Host {
  /** Keeps one person's unsent saves from another's on a shared device. */
  user: string;
  /** Gets a new pass's `token` for `user` from your own server, or rejects. Called again when the pass has ended. */
  pass(): Promise<string>;
}

export interface Room extends Followed<RoomState> {
  readonly look: Look;
  /**
   * Call it when the person starts to choose, as a colour dialog opens. Saves through it replace
   * only what the room had then, or what this host has saved since.
   */
  edit(): Edit;
  /** Resolves to the value for an override. It needs a connection. */
  upload(picture: Blob): Promise<string>;
  /**
   * Claims one of a theme's edition for the host, in every room. It needs a connection, and rejects
   * with `sold_out` or `edition_closed`. Asking again is safe, and gives the same claim.
   */
  claim(theme: string): Promise<Claim>;
  /** The host's claims of all themes, newest first. It needs a connection. */
  claims(): Promise<Claim[]>;
}

export interface Edit {
  /**
   * Rejects with a `ThemekeepError` if the server refuses it, as with `not_claimed` or
   * `theme_unavailable`. All of that save is then dropped, and the others go on.
   */
  save(patch: Patch): Promise<Outcome>;
}

/** A merge patch, in which `null` removes. */
export interface Patch {
  /** An id or a slug. */
  theme?: string | null;
  overrides?: Config | null;
}

/** `waiting` is sent when the server can be reached. `replaced` gave way to a later save. */
export type Outcome = 'saved' | 'conflict' | 'waiting' | 'replaced';

export interface RoomState {
  /** These two include the saves that are on their way. */
  theme: string | null;
  overrides: Config;
  /** The look's, for members. */
  url: string;
  /** How many saves the server does not have, those in conflict included. */
  unsaved: number;
  conflicts: Conflict[];
  offline: boolean;
  /** Why a save was refused, until the next save; or why the room cannot be read. */
  error: ThemekeepError | null;
}

/** A field that someone else has changed meanwhile. Its save waits until this is settled. */
export interface Conflict {
  /** Such as `/theme` or `/overrides/colors/accent`. */
  path: string;
  /** `null` if it is not set. */
  mine: unknown;
  theirs: unknown;
  keepMine(): Promise<void>;
  takeTheirs(): Promise<void>;
}

export class ThemekeepError extends Error {
  private constructor();
  /** The server's, or `unreachable`, `no_pass`, `too_many_saves` or `room_deleted`. */
  readonly code: string;
  /** 0 if the server did not say this. */
  readonly status: number;
  /** Why, for `edition_closed` and `theme_unavailable`. */
  readonly reason: 'not_live' | 'ended' | 'not_open' | 'closed' | null;
  /** The fields at fault, for `invalid_config`. */
  readonly errors: { path: string; message: string }[];
}
