// One request, and the errors that it can end in.

/** @typedef {import('./themekeep.js').ThemekeepError} PublicError */
/** @typedef {{ code: string, detail: string, status?: number, reason?: PublicError['reason'], errors?: PublicError['errors'] }} Problem */
/** @typedef {{ etag: string | null, text: string }} Copy */

/** @implements {PublicError} */
export class ThemekeepError extends Error {
  /** @param {Problem} problem @param {{ cause?: unknown, retryAfter?: number }} [more] */
  constructor({ code, detail, status = 0, reason = null, errors = [] }, more = {}) {
    super(detail, more);
    this.name = 'ThemekeepError';
    this.code = code;
    this.status = status;
    this.reason = reason;
    this.errors = errors;
    /** In milliseconds. */
    this.retryAfter = more.retryAfter ?? 0;
  }

  /** Whether the same request may yet succeed. */
  get mayPass() {
    return this.status === 0 || this.status >= 500 || [408, 429].includes(this.status);
  }

  /** @param {unknown} cause */
  static from(cause) {
    const problem = { code: 'unreachable', detail: 'Themekeep cannot be reached.' };
    return cause instanceof ThemekeepError ? cause : new ThemekeepError(problem, { cause });
  }
}

/**
 * Only a problem counts as Themekeep's refusal: a proxy's own 404 must not erase anything.
 * @template T
 * @param {string} url
 * @param {RequestInit & { timeout?: number }} options
 * @param {(response: Response) => Promise<T>} read
 */
export async function request(url, { timeout = 15_000, ...options }, read) {
  try {
    const signal = AbortSignal.timeout(timeout);
    const response = await fetch(url, { ...options, credentials: 'omit', signal });
    if (response.ok || response.status === 304) return await read(response);
    const retryAfter = 1000 * Number(response.headers.get('Retry-After')) || 0;
    const problem = response.headers.get('Content-Type')?.includes('application/problem+json')
      ? await response.json()
      : { code: 'unreachable', detail: `A proxy answered ${response.status}.` };
    throw new ThemekeepError(problem, { retryAfter });
  } catch (error) {
    throw ThemekeepError.from(error);
  }
}

/**
 * Resolves to `copy` itself if that is still current.
 * @param {string} url @param {Copy} [copy] @returns {Promise<Copy>}
 */
export function revalidate(url, copy) {
  const headers = new Headers(copy?.etag ? { 'If-None-Match': copy.etag } : {});
  return request(url, { headers, cache: 'no-store' }, async (response) =>
    copy && response.status === 304
      ? copy
      : { etag: response.headers.get('ETag'), text: await response.text() },
  );
}
