import pLimit from 'p-limit';

/** A request's time limit runs while it waits in the browser, and the page's others need a turn. */
const AT_ONCE = 4;

/** Works through `items` a few at a time, and starts no more once one has failed. */
export async function mapInTurns<T, R>(items: T[], load: (item: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(AT_ONCE);
  try {
    return await limit.map(items, load);
  } finally {
    limit.clearQueue();
  }
}
