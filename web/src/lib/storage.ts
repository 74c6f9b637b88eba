/** Web storage that may be full or switched off, neither of which should stop the page. */

type Area = 'localStorage' | 'sessionStorage';

export function readStored(area: Area, key: string): string | null {
  try {
    return window[area].getItem(`themekeep:${key}`);
  } catch {
    return null;
  }
}

/** `null` removes. Answers whether it worked. */
export function writeStored(area: Area, key: string, value: string | null): boolean {
  try {
    if (value === null) window[area].removeItem(`themekeep:${key}`);
    else window[area].setItem(`themekeep:${key}`, value);
    return true;
  } catch {
    return false;
  }
}

/** Tells of what other tabs write. Answers with the function that stops it. */
export function watchStored(key: string, onChange: (value: string | null) => void): () => void {
  const listener = (event: StorageEvent): void => {
    if (event.key === `themekeep:${key}`) onChange(event.newValue);
  };
  window.addEventListener('storage', listener);
  return () => window.removeEventListener('storage', listener);
}
