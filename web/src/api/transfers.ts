/** Batches on their way to the server. They live outside any page, so moving about stops none. */
import { randomKey } from '@/lib/browser';
import { Store } from '@/lib/store';
import { api, API_ROOT, refusal } from './client';
import { holdHeader } from './holdTokens';
import type { ApiError } from './problem';
import { refreshTemplate } from './templates';
import type { Job } from './types';

export interface BatchFile {
  path: string;
  file: Blob;
}

export interface Batch {
  templateId: string;
  base: number;
  /** Files at their paths, or a ZIP of them. */
  content: BatchFile[] | Blob;
  /** The operator has chosen each file's place, so the server is to drop no folder. */
  exactPaths?: boolean;
  /** The one file that it is about. Whatever else it has only keeps the config as it is. */
  replaces?: string;
  exclusive?: boolean;
  /** Of the names in a ZIP, when they are not UTF-8. */
  encoding?: string;
}

export interface Transfer {
  /** Also its idempotency key, so that sending it again can never make two jobs. */
  key: string;
  batch: Batch;
  sentShare: number;
  /** `too late` is a batch that had landed by the time that it could be cancelled. */
  state: 'sending' | 'cancelling' | 'failed' | 'too late';
  error?: ApiError;
  cancel: () => void;
}

const STALL_TIMEOUT_MS = 120_000;
/** Browsers report progress several times in this, so by then the share that was sent is true. */
const PROGRESS_SETTLES_MS = 250;

export const transfers = new Store<Transfer[]>([]);

/** By job. The server shows a job's files only once they have landed. */
export const acceptedBatches = new Map<string, Batch>();

function update(key: string, change: Partial<Transfer>): void {
  transfers.set(transfers.get().map((each) => (each.key === key ? { ...each, ...change } : each)));
}

export function forgetTransfer(key: string): void {
  transfers.set(transfers.get().filter((each) => each.key !== key));
}

export function cancelJob({ id: job, template }: Job): Promise<unknown> {
  return api
    .DELETE('/uploads/{job}', { params: { path: { job } }, headers: holdHeader(template) })
    .finally(() => refreshTemplate(template, 'uploads'));
}

/** With `seen`, the job wins over the values as they were at that revision, and no later ones. */
export function retryJob({ id: job, template }: Job, seen?: number): Promise<unknown> {
  const request = { params: { path: { job }, query: { seen } }, headers: holdHeader(template) };
  return api
    .POST('/uploads/{job}/retry', request)
    .finally(() => refreshTemplate(template, 'uploads'));
}

/** Uses `XMLHttpRequest`, since `fetch` does not report how much has been sent. */
function prepare(batch: Batch, key: string): [XMLHttpRequest, Blob | FormData] {
  const { templateId, content } = batch;
  const query = new URLSearchParams({ base: String(batch.base) });
  if (batch.exclusive) query.set('exclusive', 'true');
  if (batch.exactPaths) query.set('exact_paths', 'true');
  if (batch.encoding) query.set('encoding', batch.encoding);

  const request = new XMLHttpRequest();
  request.open('POST', `${API_ROOT}/templates/${templateId}/uploads?${query}`);
  request.responseType = 'json';
  const headers = { 'Idempotency-Key': key, ...holdHeader(templateId) };
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  if (content instanceof Blob) {
    request.setRequestHeader('Content-Type', 'application/zip');
    return [request, content];
  }
  const form = new FormData();
  for (const { path, file } of content) form.append('file', file, path);
  return [request, form];
}

export function sendBatch(batch: Batch, key = randomKey()): void {
  const [request, payload] = prepare(batch, key);
  let [sentShare, isCancelled] = [0, false];

  // Once the last byte has left, hanging up stops nothing: the job has to be cancelled instead.
  const hangUpIfInTime = (): void => {
    const isUnderWay = request.readyState !== XMLHttpRequest.DONE && sentShare > 0 && sentShare < 1;
    if (!isCancelled || !isUnderWay) return;
    request.abort();
    forgetTransfer(key);
  };
  const cancel = (): void => {
    isCancelled = true;
    update(key, { state: 'cancelling' });
    setTimeout(hangUpIfInTime, PROGRESS_SETTLES_MS);
  };
  const handOver = async (job: Job): Promise<void> => {
    acceptedBatches.set(job.id, batch);
    // The job is listed before the transfer goes, so the batch is never off the screen.
    if (!isCancelled) await refreshTemplate(batch.templateId, 'uploads');
    if (isCancelled) await cancelJob(job);
    forgetTransfer(key);
  };

  const watchForStall = (): number => window.setTimeout(() => request.abort(), STALL_TIMEOUT_MS);
  let stall = watchForStall();
  request.upload.onprogress = ({ loaded, total }) => {
    clearTimeout(stall);
    stall = watchForStall();
    sentShare = loaded / Math.max(total, 1);
    update(key, { sentShare });
    hangUpIfInTime();
  };
  request.onloadend = () => {
    clearTimeout(stall);
    if (request.status === 202) {
      handOver(request.response as Job).catch(() => update(key, { state: 'too late' }));
    } else update(key, { state: 'failed', error: refusal(request.response, batch.templateId) });
  };

  forgetTransfer(key);
  transfers.set([{ key, batch, sentShare, state: 'sending', cancel }, ...transfers.get()]);
  request.send(payload);
}
