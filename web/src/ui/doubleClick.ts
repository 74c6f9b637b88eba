/** A double click's second half goes to whatever its first has put under the pointer. */
import type { MouseEvent } from 'react';

export function isRepeatClick({ detail }: Pick<MouseEvent, 'detail'>): boolean {
  return detail > 1;
}

/** For a button that may take another's place, and that acts without a question. */
export function onFirstClick(act: () => void): (event: Pick<MouseEvent, 'detail'>) => void {
  return (event) => {
    if (!isRepeatClick(event)) act();
  };
}
