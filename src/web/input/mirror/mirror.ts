import { snapshotVersion } from '../../../properties/changeable.js';
import { Viewport2DVisual3D } from '../../../scene/viewport-2d-visual-3d.js';
import { UIElement3D } from '../../../scene/ui-elements-3d.js';
import { Visual3D } from '../../../scene/visuals.js';
import { AutomationProperties } from '../../../ui/controls/automation.js';
import { ScrollBar } from '../../../ui/controls/scroll-bar.js';
import { Panel } from '../../../ui/core/panel.js';
import { UIElement } from '../../../ui/core/ui-element.js';
import { Viewport3D } from '../../../ui/core/viewport-3d.js';
import { CONTROL_BEHAVIOURS } from '../../../ui/input/controls/behaviours.js';
import { bringIntoView } from '../../../ui/input/controls/lists.js';
import type { InputElement } from '../../../ui/input/events.js';
import { boxInPicture } from '../../../ui/input/positions.js';
import { routeFrom } from '../../../ui/input/route.js';
import type { InputRouter } from '../../../ui/input/router.js';
import { focusQuietly } from '../layer.js';
import { forgetCaptions } from './names.js';
import { assign, type Twin } from './twin.js';
import { twinOf } from './twins.js';

/** In the order of reading, which z-index does not change. */
function childrenOf(node: UIElement | Visual3D): readonly (UIElement | Visual3D)[] {
  if (node instanceof Viewport2DVisual3D) return node.visual instanceof UIElement ? [node.visual] : [];
  if (node instanceof Visual3D) return node.visual3DChildren;
  if (node instanceof Viewport3D) return [...node.children.items, ...node.visualChildren];
  return node instanceof Panel ? node.layoutChildren : node.visualChildren;
}

/** While the scene moves, twins catch up this often, in milliseconds. The one with the focus keeps up. */
const CATCH_UP = 200;

/** Real DOM controls, unseen, over the scene's own. They give it the Tab key, text entry and a screen reader. */
export class Mirror {
  private twins = new Map<InputElement, Twin>();
  private updatedAt = -1;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private readonly stopped = new AbortController();

  constructor(
    private readonly input: InputRouter,
    private readonly container: HTMLElement,
  ) {
    input.behaviours = CONTROL_BEHAVIOURS;
    const { signal } = this.stopped;
    container.addEventListener('focusin', ({ target }) => this.focusChanged(target), { signal });
    container.addEventListener('focusout', (event) => this.focusLeft(event), { signal });
    for (const name of ['click', 'input']) container.addEventListener(name, () => this.copyAll(), { signal });
    this.copyAll();
  }

  /** After a picture. */
  update(): void {
    if (this.input.root.version > this.updatedAt) this.timer ??= setTimeout(() => this.copyAll(), CATCH_UP);
    this.follow(false);
  }

  /** Gives the page's focus to the twin of the focused element, and tells whether there is one. */
  follow(takesFocus: boolean): boolean {
    const { focused } = this.input;
    if (focused && !this.twins.has(focused) && takesFocus) this.copyAll();
    const twin = focused && this.twins.get(focused);
    if (!twin) return false;
    const isHere = (this.container.getRootNode() as ShadowRoot).activeElement !== null;
    if ((takesFocus || isHere) && !twin.node.matches(':focus')) {
      if (takesFocus) focusQuietly(twin.node);
      else twin.node.focus({ preventScroll: true });
    }
    this.copy(focused, twin);
    return true;
  }

  afterClick(): void {
    const { focused } = this.input;
    if (focused) this.twins.get(focused)?.afterClick?.();
  }

  clear(): void {
    this.stopped.abort();
    clearTimeout(this.timer);
    this.container.replaceChildren();
  }

  private copyAll(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.updatedAt = snapshotVersion();
    forgetCaptions();
    const before = this.twins;
    this.twins = new Map();
    this.gather(this.input.root, before);
    for (const [element, { node }] of before) if (!this.twins.has(element)) node.parentElement?.remove();
    let next = this.container.firstElementChild;
    for (const [element, twin] of this.twins) {
      const box = twin.node.parentElement ?? document.createElement('div');
      if (box !== twin.node.parentElement) box.append(twin.node);
      if (box === next) next = next.nextElementSibling;
      else this.container.insertBefore(box, next);
      this.copy(element, twin);
    }
  }

  private gather(node: UIElement | Visual3D, before: ReadonlyMap<InputElement, Twin>): void {
    if (node instanceof UIElement || node instanceof UIElement3D) {
      if (node.visibility !== 'Visible' || (node instanceof ScrollBar && !this.input.takesFocus(node)))
        return;
      const twin = before.get(node) ?? twinOf(node, this.input);
      if (twin) this.twins.set(node, twin);
      if (twin && !twin.hasParts) return;
    }
    for (const child of childrenOf(node)) this.gather(child, before);
  }

  private copy(element: InputElement, twin: Twin): void {
    const { node } = twin;
    twin.copy();
    const isEnabled = routeFrom(element)[0] === element;
    const ariaDescription = element.getValue(AutomationProperties.helpTextProperty) || null;
    assign(node, { ariaDescription, ...('disabled' in node && { disabled: !isEnabled }) });
    const box = boxInPicture(element);
    const [left, top, width, height] = (box.isEmpty ? [0, 0, 1, 1] : box.toArray()).map(
      (n) => `${Math.round(n)}px`,
    );
    if (node.parentElement) assign(node.parentElement.style, { left, top, width, height });
  }

  private focusChanged(target: EventTarget | null): void {
    const element = [...this.twins].find(([, { node }]) => node === target)?.[0];
    if (element === this.input.focused) return;
    this.input.focus(element);
    if (element instanceof UIElement) bringIntoView(element);
  }

  private focusLeft({ relatedTarget }: FocusEvent): void {
    if (!(relatedTarget instanceof Node && this.container.contains(relatedTarget))) this.input.focus();
  }
}
