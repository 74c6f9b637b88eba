/** English and Simplified Chinese. The app is drawn afresh when the language changes. */
import { readStored, writeStored } from './storage';
import { Store } from './store';

export type Language = 'en' | 'zh-CN';

function preferredLanguage(): Language {
  const wish = readStored('localStorage', 'language') ?? globalThis.navigator?.language ?? 'en';
  return wish.startsWith('zh') ? 'zh-CN' : 'en';
}

export const language = new Store(preferredLanguage());

export function chooseLanguage(chosen: Language): void {
  writeStored('localStorage', 'language', chosen);
  language.set(chosen);
}

/**
 * Turns `{ key: [english, chinese] }` into an object that reads in the current language.
 * The two stand side by side, so the compiler refuses a missing translation.
 */
export function defineText<T>(pairs: { [K in keyof T]: [T[K], NoInfer<T[K]>] }): Readonly<T> {
  const text = {} as T;
  for (const key in pairs) {
    const get = (): unknown => pairs[key][language.get() === 'en' ? 0 : 1];
    Object.defineProperty(text, key, { get, enumerable: true });
  }
  return text;
}

/** An English count, such as "1 file" or "2,000 files". */
export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
