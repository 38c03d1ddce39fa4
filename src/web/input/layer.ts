const STYLE = `
.view,.controls,.labels{position:absolute;inset:0}
.view{outline:none;user-select:none;-webkit-user-select:none;-webkit-tap-highlight-color:transparent}
.view.turns{touch-action:pan-y}
.controls,.labels{display:block;overflow:clip;pointer-events:none}
.controls>*{position:absolute;box-sizing:border-box}
.controls>*>*{position:absolute;inset:0;width:100%;height:100%;box-sizing:border-box;margin:0;padding:0;border:0;
opacity:0;overflow:hidden;font-size:16px}
.view:focus-visible,.controls>:has(>:focus-visible:not(.text)){outline:2px solid Highlight;outline-offset:-2px}
::slotted(:not([data-position])){display:none}
::slotted([data-position]){position:absolute;translate:-50% -50%;pointer-events:auto}
::slotted([data-position]:not([data-state])),::slotted([data-state=hidden]){visibility:hidden}
::slotted([data-state=occluded]){opacity:.25}`;

const CAMERA_KEYS =
  '3D view. Arrow keys turn it, or with Shift move it. Plus and minus zoom. Home goes back to the first view.';

let sheet: CSSStyleSheet | undefined;

function part<Name extends 'div' | 'slot'>(tag: Name, className: string): HTMLElementTagNameMap[Name] {
  return Object.assign(document.createElement(tag), { className });
}

/** What input lays over the canvas, bottom first. */
export class Layer {
  /** Takes the pointer, and the keys while no control has them. */
  readonly view = part('div', 'view');
  readonly controls = part('div', 'controls');
  private readonly labels = part('slot', 'labels');

  constructor(canvas: HTMLElement) {
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
    const { adoptedStyleSheets } = canvas.getRootNode() as ShadowRoot;
    if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
    this.view.part.add('view');
    canvas.after(this.view, this.controls, this.labels);
  }

  get hasFocus(): boolean {
    return this.view.matches(':focus') || this.controls.matches(':focus-within');
  }

  describe(hasCamera: boolean, listens: boolean): void {
    const { view } = this;
    view.classList.toggle('turns', hasCamera);
    // A screen reader hands the arrow keys only to an application.
    view.role = hasCamera ? 'application' : null;
    view.ariaLabel = hasCamera ? CAMERA_KEYS : null;
    if (hasCamera || listens) view.tabIndex = hasCamera ? 0 : -1;
    else view.removeAttribute('tabindex');
  }

  focus(): void {
    focusQuietly(this.view);
  }

  remove(): void {
    for (const each of [this.view, this.controls, this.labels]) each.remove();
  }
}

/** As a click does: with no scrolling, and no ring. */
export function focusQuietly(element: HTMLElement): void {
  element.focus({ preventScroll: true, focusVisible: false });
}
