/** The signed-in operator's holds, by template. Their tabs share them, and nobody else gets them. */
import { asObject } from '@/lib/json';
import { readJson } from '@/lib/jsonText';
import { readStored, watchStored, writeStored } from '@/lib/storage';
import { Store } from '@/lib/store';

type Tokens = Record<string, string | undefined>;

export const holdTokens = new Store<Tokens>({});

let storage: { key: string; stopWatching: () => void } | undefined;

export function switchHoldTokens(userId: string | undefined): void {
  const take = (text: string | null): void =>
    holdTokens.set(asObject(readJson(text ?? '').value) as Tokens);
  const key = `holds:${userId}`;
  storage?.stopWatching();
  storage = userId ? { key, stopWatching: watchStored(key, take) } : undefined;
  take(storage ? readStored('localStorage', key) : null);
}

export function setHoldToken(templateId: string, token: string | undefined): void {
  const others = Object.entries(holdTokens.get()).filter(([id]) => id !== templateId);
  holdTokens.set(Object.fromEntries(token ? [...others, [templateId, token]] : others));
  if (storage) writeStored('localStorage', storage.key, JSON.stringify(holdTokens.get()));
}

/** What lets a write through the operator's own hold, if they have one. */
export function holdHeader(templateId: string): Record<string, string> {
  const token = holdTokens.get()[templateId];
  return token ? { 'Hold-Token': token } : {};
}

/** The same, for a write to several templates. The server takes those that fit. */
export function allHoldsHeader(): Record<string, string> {
  const tokens = Object.values(holdTokens.get());
  return tokens.length > 0 ? { 'Hold-Token': tokens.join() } : {};
}
