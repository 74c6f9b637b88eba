import type { Problem } from './types';

/** A request that failed. `problem` is absent when no answer of the server's own came back. */
export class ApiError extends Error {
  constructor(readonly problem?: Problem) {
    super(problem?.detail ?? 'The server cannot be reached.');
  }

  /** A proxy's error page is not a problem object, and counts as no answer. */
  static fromBody(body: unknown): ApiError {
    const isProblem = typeof body === 'object' && body !== null && 'code' in body;
    return new ApiError(isProblem ? (body as Problem) : undefined);
  }
}

export function problemOf(error: unknown): Problem | undefined {
  return error instanceof ApiError ? error.problem : undefined;
}

export function isGone(error: unknown): boolean {
  return problemOf(error)?.code === 'not_found';
}

/** For `catch`, where it is no failure that the thing is not there. */
export function unlessGone(error: unknown): undefined {
  if (!isGone(error)) throw error;
}

export function isPassingStatus(status: number): boolean {
  return status >= 500 || status === 408 || status === 429;
}

/** Whether the same request may succeed later, or may even have succeeded already. */
export function isPassing(error: unknown): boolean {
  const status = problemOf(error)?.status;
  return status === undefined || isPassingStatus(status);
}

/** Whether the same request is worth offering again. Any other refusal would only be repeated. */
export function mayPassLater(error: unknown): boolean {
  const lifts = ['unauthenticated', 'template_held', 'hold_lost'];
  return isPassing(error) || lifts.includes(problemOf(error)?.code ?? '');
}
