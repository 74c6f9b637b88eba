/** Finds the file that a complaint is about, in a public URL or a bare hash. */
import type { BlobReport } from '@/api/types';

export interface FileAddress {
  sha256: string;
  /** Where the URL has one after the hash. */
  path?: string;
}

const FORMS = [
  /\/themes\/[^/]+\/files\/([\da-f]{64})\/([^?#]+)/i,
  /\/files\/([\da-f]{64})\./i,
  /^(?:sha-?256:\s*)?([\da-f]{64})$/i,
];

function decoded(path: string): string {
  try {
    return decodeURIComponent(path).normalize();
  } catch {
    return path;
  }
}

export function readAddress(pasted: string): FileAddress | undefined {
  const text = pasted.trim().replace(/^["'<](.*)["'>]$/, '$1');
  const [, hash, path] = FORMS.map((form) => form.exec(text)).find(Boolean) ?? [];
  return hash ? { sha256: hash.toLowerCase(), path: path && decoded(path) } : undefined;
}

/** The path of a room's picture, whose URL has no hash in it. */
export function readRoomPicture(pasted: string): string | undefined {
  return /\/looks\/[\da-f]{64}\/pictures\/[\da-f-]+\.webp/i.exec(pasted)?.[0];
}

/** An animation's link to its image has the animation's hash, so it would take down the wrong file. */
export function leadsElsewhere({ path }: FileAddress, { uses, has_more }: BlobReport): boolean {
  if (path === undefined || uses.length === 0) return false;
  const extension = (name: string): string => name.slice(name.lastIndexOf('.')).toLowerCase();
  // A list that is cut short may lack the very path, but shows what kind of file it is.
  return !uses.some((use) =>
    has_more ? extension(use.path) === extension(path) : use.path === path,
  );
}
