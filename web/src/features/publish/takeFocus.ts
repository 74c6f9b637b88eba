/** A `ref` for what takes the place of the button that had the focus. */
export const takeFocus = (element: HTMLElement | null): void => element?.focus();

/** The same, where the focus may as well be somewhere else, and is left there. */
export function takeLostFocus(element: HTMLElement | null): void {
  if (document.activeElement === document.body) element?.focus({ preventScroll: true });
}
