/** A cache of the default border and background of each kind of control. */
const defaultLooks = new Map<string, string>();

function lookOf(control: Element): string {
  const { border, borderRadius, background } = getComputedStyle(control);
  return [border, borderRadius, background].join();
}

function defaultLookOf(control: HTMLInputElement | HTMLButtonElement): string {
  const { localName, type, disabled } = control;
  const { colorScheme } = getComputedStyle(control);
  const kind = [localName, type, disabled, colorScheme, devicePixelRatio].join();
  let look = defaultLooks.get(kind);
  if (look === undefined) {
    const probe = Object.assign(document.createElement(localName), { type, disabled });
    probe.style.cssText = `all:revert;position:fixed;color-scheme:${colorScheme}`;
    look = lookOf(document.documentElement.appendChild(probe));
    probe.remove();
    defaultLooks.set(kind, look);
  }
  return look;
}

/**
 * A browser stops drawing a control in its native look once a style sets the border or background, even to the
 * default values, as SnapDOM does. This removes those styles from the copy of an unstyled control.
 */
export function keepNativeLook(copy: HTMLElement, original: Node): void {
  const isControl = original instanceof HTMLInputElement || original instanceof HTMLButtonElement;
  if (isControl && copy.localName === original.localName && lookOf(original) === defaultLookOf(original))
    for (const name of ['border', 'border-radius', 'background']) copy.style.setProperty(name, 'revert');
}
