/** An element of the page that geo/write/html.ts writes. */
export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** A new element with text, which is never read as markup. */
export function withText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** Has a screen reader say something. */
export function announce(text: string): void {
  byId('status').textContent = text;
}
