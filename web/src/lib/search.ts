const folded = (text: string): string => text.normalize().toLowerCase();

/** A test of whether a text has every word of `search`, in any order and either case. */
export function matcher(search: string): (text: string) => boolean {
  const words = folded(search).split(/\s+/);
  return (text) => words.every((word) => folded(text).includes(word));
}
