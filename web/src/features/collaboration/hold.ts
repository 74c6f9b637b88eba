/** Taking, keeping and giving up a hold. */
import { useIdle } from '@mantine/hooks';
import { useEffect } from 'react';
import { api, body } from '@/api/client';
import { holdTokens, setHoldToken } from '@/api/holdTokens';
import { problemOf } from '@/api/problem';
import { useRights } from '@/api/rights';
import { refreshTemplate } from '@/api/templates';
import type { Hold, Template } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { useStore } from '@/lib/store';
import { notifyError } from '@/ui/states';

/** Short, so that a closed tab soon lets go; but a hidden tab's timers fire only once a minute. */
const TTL_SECONDS = 120;
const RENEW_EVERY_MS = 30_000;
const IDLE_AFTER_MS = 30 * 60_000;
const EXPIRY_CHECK_MS = 1000;

/** The token last handed back. A renewal that crosses with its release is no cause for alarm. */
let releasedToken: string | undefined;

export async function takeHold(id: string, note: string, headers: KeyHeader): Promise<void> {
  const request = {
    headers,
    params: { path: { id } },
    body: { ttl_seconds: TTL_SECONDS, note: note || undefined },
  };
  const { token } = await body(api.POST('/templates/{id}/hold', request));
  setHoldToken(id, token);
  await refreshTemplate(id, 'head');
}

export async function releaseHold(id: string): Promise<void> {
  releasedToken = holdTokens.get()[id];
  await api.DELETE('/templates/{id}/hold', { params: { path: { id } } });
  setHoldToken(id, undefined);
  await refreshTemplate(id, 'head');
}

/** Breaks that very hold, and none that was taken since. */
export async function breakHold(id: string, { taken_at }: Hold): Promise<void> {
  const params = { path: { id }, query: { force: true, taken_at } };
  await api.DELETE('/templates/{id}/hold', { params }).finally(() => refreshTemplate(id, 'head'));
}

function renewHold(id: string): void {
  const token = holdTokens.get()[id];
  const request = { params: { path: { id } }, body: { ttl_seconds: TTL_SECONDS } };
  api.PUT('/templates/{id}/hold', request).catch((error: unknown) => {
    // After any other failure, the next renewal still comes in time.
    if (problemOf(error)?.code === 'hold_lost' && token !== releasedToken) notifyError(error);
  });
}

export function useIsHolder(id: string): boolean {
  return useStore(holdTokens)[id] !== undefined;
}

/** Keeps the operator's hold alive while somebody is at it, and notices when any hold has ended. */
export function useHoldUpkeep({ id, hold, collection }: Template): void {
  const idle = useIdle(IDLE_AFTER_MS, { initialState: false });
  const isHolder = useIsHolder(id);
  const mayRenew = useRights().hasIn(collection, 'editor') && isHolder;
  const [takenAt, expiresAt] = [hold?.taken_at, hold?.expires_at];

  // Also renews at once when the hold changes, which is how a broken one is found out.
  useEffect(() => {
    if (!mayRenew || (idle && takenAt)) return;
    renewHold(id);
    const timer = setInterval(() => renewHold(id), RENEW_EVERY_MS);
    return () => clearInterval(timer);
  }, [id, mayRenew, idle, takenAt]);

  // A hold that runs out makes no event.
  useEffect(() => {
    if (!expiresAt) return;
    const check = (): void => {
      if (Date.now() >= Date.parse(expiresAt)) void refreshTemplate(id, 'head');
    };
    const timer = setInterval(check, EXPIRY_CHECK_MS);
    return () => clearInterval(timer);
  }, [id, expiresAt]);
}
