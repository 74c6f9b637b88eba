/** Makes batches of what was dropped. What is skipped, unwrapped and bound is the server's to say. */
import type { Batch, BatchFile } from '@/api/transfers';

type Dropped = Pick<Batch, 'content' | 'exactPaths'>;

const isArchive = ({ path }: BatchFile): boolean => /^[^/]+\.zip$/i.test(path);

/** Each ZIP is a batch of its own. Everything else is one, in `folder` if that is not empty. */
export function batchesOf(dropped: BatchFile[], folder: string): Dropped[] {
  const steps = folder
    .split(/[/\\]/)
    .map((step) => step.trim())
    .filter(Boolean);
  const archives = dropped.filter(isArchive).map(({ file }) => ({ content: file }));
  const content = dropped
    .filter((file) => !isArchive(file))
    .map(({ path, file }) => ({ path: [...steps, path].join('/'), file }));
  return content.length > 0 ? [...archives, { content, exactPaths: steps.length > 0 }] : archives;
}
