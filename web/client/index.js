// What the module exports. themekeep.d.ts describes it.
import { Catalogue } from './catalogue.js';
import { Look } from './look.js';
import { RoomApi } from './room-api.js';
import { Room } from './room.js';
import { ThemekeepError } from './request.js';
import { forgetAll } from './shelf.js';

/** @type {typeof import('./themekeep.js').connect} */
export function connect(url, { interval = 5000 } = {}) {
  const server = url.replace(/\/+$/, '');
  const catalogue = new Catalogue(`${server}/themes`);
  return {
    themes: (query = {}) => catalogue.list(query),
    look: (url) => new Look(url, interval),
    room: (id, host) => Room.open(new RoomApi(`${server}/api/v1`, id, host), interval),
    forget: forgetAll,
  };
}

export { ThemekeepError };
