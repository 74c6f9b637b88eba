// What people read when something fails. An error's own message is for engineers.
import { ThemekeepError } from './themekeep.js';

/** By an error's `reason`, or else its `code`. @type {Record<string, string>} */
const MESSAGES = {
  unreachable: 'There is no connection.',
  invalid_picture: 'That picture cannot be read. Choose a JPEG, PNG or WebP.',
  taken_down: 'That picture is not allowed. Choose another.',
  too_large: 'That picture is too large.',
  not_claimed: 'That theme is a limited edition. Claim one to wear it.',
  sold_out: 'That edition has sold out.',
  not_open: 'That edition is not open yet.',
  closed: 'That edition has closed.',
  ended: 'That theme has ended. Choose another.',
  not_live: 'That theme is no longer offered. Choose another.',
};

/** @param {unknown} error */
export function messageOf(error) {
  const known = error instanceof ThemekeepError ? MESSAGES[error.reason ?? error.code] : undefined;
  return known ?? (error instanceof Error ? error.message : String(error));
}
