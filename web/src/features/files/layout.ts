/** Where dropped files go, from their names alone. The server has the same rules for a ZIP. */
import { child } from '@/lib/pointer';

export const THEME_FILE = 'theme.json';

const SLOT_FOLDER = /^(icons|animations)\//i;

/** The chat-room field that a file of this name is bound to. */
export function slotOf(path: string): string | undefined {
  if (/^background\.[^./]*$/i.test(path)) return '/background/image';
  const [, section, key] = /^(icons|animations)\/([^/]+)\.[^./]*$/i.exec(path) ?? [];
  return section && key ? child(`/${section.toLowerCase()}`, key) : undefined;
}

export function isThemeFile(path: string): boolean {
  return path.toLowerCase() === THEME_FILE;
}

const topOf = (path: string): string => path.slice(0, path.indexOf('/') + 1);
const insideTop = (path: string): string => path.slice(topOf(path).length);

/** Drops each folder that is only around a theme, unless the files are a theme's top already. */
export function unwrap<T extends { path: string }>(files: T[]): T[] {
  if (files.some(({ path }) => isThemeFile(path) || SLOT_FOLDER.test(path))) return files;
  const showsTheme = ({ path }: T): boolean =>
    isThemeFile(insideTop(path)) || !!slotOf(insideTop(path));
  const wrappers = new Set(files.filter(showsTheme).map(({ path }) => topOf(path)));
  return files.map((file) =>
    wrappers.has(topOf(file.path)) ? { ...file, path: insideTop(file.path) } : file,
  );
}

/** As `unwrap`, for a ZIP: the server drops only a folder that is around everything. */
export function unwrapArchive<T extends { path: string }>(entries: T[]): T[] {
  const files = entries.filter(({ path }) => !/(^|\/)(__MACOSX\/|\._|\.DS_Store$)/i.test(path));
  return new Set(files.map(({ path }) => topOf(path))).size === 1 ? unwrap(files) : files;
}

/** Each ZIP is a batch of its own. Everything else is one, in `folder` if that is not empty. */
export function sortDrop<T extends { path: string }>(
  dropped: T[],
  folder: string,
): { archives: T[]; files: T[] } {
  const isArchive = ({ path }: T): boolean => /^[^/]+\.zip$/i.test(path);
  const loose = dropped.filter((file) => !isArchive(file));
  const steps = folder
    .split(/[/\\]/)
    .map((step) => step.trim())
    .filter(Boolean);
  const files =
    steps.length === 0
      ? unwrap(loose)
      : loose.map((file) => ({ ...file, path: [...steps, file.path].join('/') }));
  return { archives: dropped.filter(isArchive), files };
}
