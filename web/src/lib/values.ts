/** The strings in a config that mean more than text. */

export const ASSET_PREFIX = 'asset:';

/** The file that a value names, if it names one. */
export function assetPathOf(value: unknown): string | undefined {
  const named = typeof value === 'string' && value.startsWith(ASSET_PREFIX);
  return named ? value.slice(ASSET_PREFIX.length) : undefined;
}

/** With its last slash. Empty for a file at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
