/** A room's look as apps get it, turned back into what the preview draws. */
import type { AssetSource } from '@/api/templates';
import { asObject, member, type JsonObject } from '@/lib/json';
import { stringsIn } from '@/lib/links';
import { getAt, place } from '@/lib/pointer';
import { ASSET_PREFIX } from '@/lib/values';

export interface RoomLook {
  config: JsonObject;
  /** Absent while the room has no live theme. */
  source?: AssetSource;
}

/** Public URLs may name a CDN, and this page loads nothing from another host. */
export function onThisServer(url: string): string {
  const { pathname } = new URL(url);
  const own = /\/(looks\/[\da-f]{64}|files\/[\da-f]{64}\.|themes\/[^/]+\/files\/[\da-f]{64}\/).*/;
  return own.exec(pathname)?.[0] ?? pathname;
}

/** Only the URLs that `files` lists are files. Any other is somebody's text. */
export function readLook(look: unknown): RoomLook {
  const { id, revision, files, ...rest } = asObject(look);
  const config = asObject(rest.config);
  if (typeof id !== 'string') return { config };
  const named = [...stringsIn(config)]
    .filter(([path, url]) => member(files, url) !== undefined && getAt(config, path) === url)
    .map(([path, url]) => ({
      path,
      value: ASSET_PREFIX + decodeURIComponent(onThisServer(url).slice(1)),
    }));
  const source = { id, assets_revision: Number(revision), isDelivered: true };
  return { config: place(config, named), source };
}
