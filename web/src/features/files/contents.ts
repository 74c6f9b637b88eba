/**
 * Looks into a batch, under the paths that it was dropped with. Of how the server lays a batch out,
 * this knows only that a file may lose folders from the start of its path.
 */
import type { Batch } from '@/api/transfers';
import { isObject, type JsonObject } from '@/lib/json';
import { readJson, stringifyJson } from '@/lib/jsonText';
import { filesInZip } from '@/lib/zip';

export const THEME_FILE = 'theme.json';
/** With it, the server may merge against the export's own revision, whatever the batch's base. */
export const EXPORT_RECORD = '.themekeep/export.json';

export interface Incoming {
  path: string;
  read: () => Promise<Blob>;
}

/** Throws if it is a ZIP that cannot be read. */
export async function contentsOf({ content, encoding }: Batch): Promise<Incoming[]> {
  if (content instanceof Blob) return filesInZip(content, encoding);
  return content.map(({ path, file }) => ({
    path: path.normalize(),
    read: () => Promise.resolve(file),
  }));
}

/** Every path at which a dropped file may land, in lower case. */
export function placesOf(path: string): string[] {
  const steps = path.toLowerCase().split('/');
  return steps.map((_, index) => steps.slice(index).join('/'));
}

/** The outermost file that may land at `path`. */
export function locate(contents: Incoming[], path: string): Incoming | undefined {
  const matches = contents.filter((file) => placesOf(file.path).includes(path.toLowerCase()));
  return matches.sort((one, other) => one.path.length - other.path.length)[0];
}

/** The same text for all batches that come from one export, and none for any other. */
export async function exportOf(batch: Batch | undefined): Promise<string | undefined> {
  const record = batch && locate(await contentsOf(batch), EXPORT_RECORD);
  return record && (await record.read()).text();
}

export async function readTheme(theme: Incoming): Promise<JsonObject> {
  const { value } = readJson(await (await theme.read()).text(), { allowTrailingComma: true });
  if (!isObject(value))
    throw new Error('Only the server can read this theme.json, or say why not.');
  return value;
}

export function themeFile(config: unknown): Blob {
  return new Blob([stringifyJson(config)]);
}

/** `batch` with other contents. Paths stay, so that the server lays it out as it would have. */
export async function repack(batch: Batch, contents: Incoming[]): Promise<Batch> {
  const content = [];
  for (const { path, read } of contents) content.push({ path, file: await read() });
  return { ...batch, content };
}

export function withConfig(contents: Incoming[], theme: Incoming, config: JsonObject): Incoming[] {
  const read = (): Promise<Blob> => Promise.resolve(themeFile(config));
  return contents.map((file) => (file === theme ? { ...file, read } : file));
}
