const STYLE = `
.view,.controls,.labels{position:absolute;inset:0}
.view{outline:none;user-select:none;-webkit-user-select:none;-webkit-tap-highlight-color:transparent}
.view.has-camera{touch-action:pan-y}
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

/** A cache of the parsed STYLE. */
let sheet: CSSStyleSheet | undefined;

function create<Name extends 'div' | 'slot'>(tag: Name, className: string): HTMLElementTagNameMap[Name] {
  return Object.assign(document.createElement(tag), { className });
}

/** The invisible DOM elements over the canvas that receive input, from bottom to top. */
export class InputLayer {
  /** Receives pointer events, and key events while no control has the focus. */
  readonly view = create('div', 'view');
  readonly controls = create('div', 'controls');
  private readonly labels = create('slot', 'labels');

  constructor(canvas: HTMLElement) {
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
    (canvas.getRootNode() as ShadowRoot).adoptedStyleSheets.push(sheet);
    this.view.part.add('view');
    canvas.after(this.view, this.controls, this.labels);
  }

  get hasFocus(): boolean {
    return this.view.matches(':focus') || this.controls.matches(':focus-within');
  }

  /** Sets the role, label and tab index that suit what the scene can do. */
  describe(hasCamera: boolean, hasHandlers: boolean): void {
    const { view } = this;
    view.classList.toggle('has-camera', hasCamera);
    // A screen reader passes the arrow keys on only to an element with this role.
    view.role = hasCamera ? 'application' : null;
    view.ariaLabel = hasCamera ? CAMERA_KEYS : null;
    if (hasCamera || hasHandlers) view.tabIndex = hasCamera ? 0 : -1;
    else view.removeAttribute('tabindex');
  }

  focus(): void {
    focusQuietly(this.view);
  }
}

/** Focuses an element as a click does: without scrolling, and without a focus ring. */
export function focusQuietly(element: HTMLElement): void {
  element.focus({ preventScroll: true, focusVisible: false });
}
