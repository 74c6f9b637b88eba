/** Makes batches of what was dropped. What is skipped, unwrapped and bound is the server's to say. */
import type { Batch, BatchFile } from '@/api/transfers';

type Dropped = Pick<Batch, 'content' | 'exactPaths'>;

/** Catches a folder that seems to hold a theme, which the server unwraps only if it comes alone. */
const THEME_FOLDER =
  /^(?!icons\/|animations\/)([^/]+\/)(?:.*\/)?(?:theme\.json$|background[^/]*$|icons\/|animations\/)/i;

const isArchive = ({ path }: BatchFile): boolean => /^[^/]+\.zip$/i.test(path);

/** Nothing is taken from beside a config or a Lottie, which may name it. */
function themesApart(files: BatchFile[]): BatchFile[][] {
  if (files.some(({ path }) => /^[^/]+\.json$/i.test(path))) return [files];
  const themes = [...new Set(files.flatMap(({ path }) => THEME_FOLDER.exec(path)?.[1] ?? []))];
  const themeOf = ({ path }: BatchFile): string | undefined =>
    themes.find((folder) => path.startsWith(folder));
  return [...themes, undefined].map((theme) => files.filter((file) => themeOf(file) === theme));
}

/** Each ZIP and each theme's folder is a batch. The rest is one, in `folder` if that is not empty. */
export function batchesOf(dropped: BatchFile[], folder: string): Dropped[] {
  const steps = folder
    .split(/[/\\]/)
    .map((step) => step.trim())
    .filter(Boolean);
  const archives = dropped.filter(isArchive).map(({ file }) => ({ content: file }));
  const files = dropped
    .filter((file) => !isArchive(file))
    .map(({ path, file }) => ({ path: [...steps, path].join('/'), file }));
  const exactPaths = steps.length > 0;
  const groups = (exactPaths ? [files] : themesApart(files)).filter(({ length }) => length > 0);
  return [...archives, ...groups.map((content) => ({ content, exactPaths }))];
}
