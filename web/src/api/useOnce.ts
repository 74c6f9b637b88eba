import { useRef } from 'react';
import { randomKey } from '@/lib/browser';
import { equal } from '@/lib/json';
import { isPassing } from './problem';

export type KeyHeader = Record<'Idempotency-Key', string>;

type Once = <T>(request: unknown, send: (headers: KeyHeader) => Promise<T>) => Promise<T>;

/** Sends a write so that repeating the same `request`, after a lost answer, does it only once. */
export function useOnce(): Once {
  const unanswered = useRef<{ request: unknown; key: string }>(undefined);
  return async (request, send) => {
    const earlier = unanswered.current;
    const key = earlier && equal(earlier.request, request) ? earlier.key : randomKey();
    unanswered.current = undefined;
    try {
      return await send({ 'Idempotency-Key': key });
    } catch (error) {
      if (isPassing(error)) unanswered.current = { request, key };
      throw error;
    }
  };
}
