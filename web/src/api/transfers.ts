/** Batches on their way to the server. They live outside any page, so moving about stops none. */
import { randomKey } from '@/lib/browser';
import { Store } from '@/lib/store';
import { API_ROOT, refusal } from './client';
import { holdHeader } from './holdTokens';
import type { ApiError } from './problem';
import { refreshTemplate } from './templates';

export interface Batch {
  templateId: string;
  base: number;
  files: { path: string; file: File }[];
  exclusive?: boolean;
  /** Of the names in a ZIP, when they are not UTF-8. */
  encoding?: string;
}

export interface Transfer {
  /** Also its idempotency key, so that sending it again can never make two jobs. */
  key: string;
  batch: Batch;
  sentShare: number;
  error?: ApiError;
  cancel: () => void;
}

const STALL_TIMEOUT_MS = 120_000;

export const transfers = new Store<Transfer[]>([]);

function update(key: string, change: Partial<Transfer>): void {
  transfers.set(transfers.get().map((each) => (each.key === key ? { ...each, ...change } : each)));
}

function forget(key: string): void {
  transfers.set(transfers.get().filter((each) => each.key !== key));
}

function soleZip({ files }: Batch): File | undefined {
  const [first] = files;
  return files.length === 1 && /^[^/]+\.zip$/i.test(first?.path ?? '') ? first?.file : undefined;
}

function multipart({ files }: Batch): FormData {
  const form = new FormData();
  for (const { path, file } of files) form.append('file', file, path);
  return form;
}

/** Uses `XMLHttpRequest`, since `fetch` does not report how much has been sent. */
export function sendBatch(batch: Batch, key = randomKey()): void {
  const { templateId } = batch;
  const zip = soleZip(batch);
  const query = new URLSearchParams({ base: String(batch.base) });
  if (batch.exclusive) query.set('exclusive', 'true');
  if (zip && batch.encoding) query.set('encoding', batch.encoding);

  const request = new XMLHttpRequest();
  request.open('POST', `${API_ROOT}/templates/${templateId}/uploads?${query}`);
  request.responseType = 'json';
  const headers = { 'Idempotency-Key': key, ...holdHeader(templateId) };
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  if (zip) request.setRequestHeader('Content-Type', 'application/zip');

  const watchForStall = (): number => window.setTimeout(() => request.abort(), STALL_TIMEOUT_MS);
  let stall = watchForStall();
  request.upload.onprogress = ({ loaded, total }) => {
    clearTimeout(stall);
    stall = watchForStall();
    update(key, { sentShare: loaded / Math.max(total, 1) });
  };
  request.onloadend = () => {
    clearTimeout(stall);
    if (request.status !== 202)
      return update(key, { error: refusal(request.response, templateId) });
    // The job is listed before the transfer goes, so the batch is never off the screen.
    void refreshTemplate(templateId, 'uploads').then(() => forget(key));
  };

  const cancel = (): void => {
    request.abort();
    forget(key);
  };
  forget(key);
  transfers.set([{ key, batch, sentShare: 0, cancel }, ...transfers.get()]);
  request.send(zip ?? multipart(batch));
}
