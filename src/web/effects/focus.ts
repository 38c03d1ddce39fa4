/** The element itself, or the one within it, that has the focus. */
export function focusIn(element: HTMLElement): HTMLElement | null {
  return element.matches(':focus') ? element : element.querySelector<HTMLElement>(':focus');
}
