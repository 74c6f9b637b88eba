/** The holds that this tab has, by template. They outlast a reload, and go with the tab. */
import { readStored, writeStored } from '@/lib/storage';
import { Store } from '@/lib/store';

type Tokens = Record<string, string | undefined>;

export const holdTokens = new Store(
  JSON.parse(readStored('sessionStorage', 'holds') ?? '{}') as Tokens,
);

export function setHoldToken(templateId: string, token: string | undefined): void {
  holdTokens.set({ ...holdTokens.get(), [templateId]: token });
  writeStored('sessionStorage', 'holds', JSON.stringify(holdTokens.get()));
}

/** What lets a write through this tab's own hold, if it has one. */
export function holdHeader(templateId: string): Record<string, string> {
  const token = holdTokens.get()[templateId];
  return token ? { 'Hold-Token': token } : {};
}
