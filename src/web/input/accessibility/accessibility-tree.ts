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
import { focusQuietly } from '../input-layer.js';
import { AccessibleNames } from './names.js';
import { assign, type DomProxy, type ProxyContext } from './dom-proxy.js';
import { createProxy } from './proxies.js';

/** A node's children in reading order, which ignores z-index. */
function childrenOf(node: UIElement | Visual3D): readonly (UIElement | Visual3D)[] {
  if (node instanceof Viewport2DVisual3D) return node.visual instanceof UIElement ? [node.visual] : [];
  if (node instanceof Visual3D) return node.visual3DChildren;
  if (node instanceof Viewport3D) return [...node.children.items, ...node.visualChildren];
  return node instanceof Panel ? node.layoutChildren : node.visualChildren;
}

/** While the scene changes, proxies are updated this often, in milliseconds. The focused proxy is updated at once. */
const SYNC_INTERVAL = 200;

/** Keeps an invisible DOM proxy over each of the scene's controls, for the Tab key, text entry and screen readers. */
export class AccessibilityTree implements ProxyContext {
  readonly names = new AccessibleNames();
  readonly radioGroups = new Map<object, number>();
  private proxies = new Map<InputElement, DomProxy>();
  private updatedAt = -1;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private readonly stopped = new AbortController();

  constructor(
    readonly input: InputRouter,
    private readonly container: HTMLElement,
  ) {
    input.behaviours = CONTROL_BEHAVIOURS;
    const { signal } = this.stopped;
    container.addEventListener('focusin', ({ target }) => this.focusChanged(target), { signal });
    container.addEventListener('focusout', (event) => this.focusLeft(event), { signal });
    for (const name of ['click', 'input']) container.addEventListener(name, () => this.syncAll(), { signal });
    this.syncAll();
  }

  /** Call this after each picture. */
  update(): void {
    if (this.input.root.version > this.updatedAt)
      this.timer ??= setTimeout(() => this.syncAll(), SYNC_INTERVAL);
    this.syncFocus(false);
  }

  /** Gives the page's focus to the proxy of the focused element, and tells whether there is one. */
  syncFocus(takesFocus: boolean): boolean {
    const { focused } = this.input;
    if (focused && !this.proxies.has(focused) && takesFocus) this.syncAll();
    const proxy = focused && this.proxies.get(focused);
    if (!proxy) return false;
    const isHere = (this.container.getRootNode() as ShadowRoot).activeElement !== null;
    if ((takesFocus || isHere) && !proxy.node.matches(':focus')) {
      if (takesFocus) focusQuietly(proxy.node);
      else proxy.node.focus({ preventScroll: true });
    }
    this.sync(focused, proxy);
    return true;
  }

  afterClick(): void {
    const { focused } = this.input;
    if (focused) this.proxies.get(focused)?.afterClick?.();
  }

  clear(): void {
    this.stopped.abort();
    clearTimeout(this.timer);
    this.container.replaceChildren();
  }

  private syncAll(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.updatedAt = snapshotVersion();
    this.names.invalidate();
    const before = this.proxies;
    this.proxies = new Map();
    this.collect(this.input.root, before);
    for (const [element, { node }] of before) if (!this.proxies.has(element)) node.parentElement?.remove();
    let next = this.container.firstElementChild;
    for (const [element, proxy] of this.proxies) {
      const box = proxy.node.parentElement ?? document.createElement('div');
      if (box !== proxy.node.parentElement) box.append(proxy.node);
      if (box === next) next = next.nextElementSibling;
      else this.container.insertBefore(box, next);
      this.sync(element, proxy);
    }
  }

  private collect(node: UIElement | Visual3D, before: ReadonlyMap<InputElement, DomProxy>): void {
    if (node instanceof UIElement || node instanceof UIElement3D) {
      if (node.visibility !== 'Visible' || (node instanceof ScrollBar && !this.input.takesFocus(node)))
        return;
      const proxy = before.get(node) ?? createProxy(node, this);
      if (proxy) this.proxies.set(node, proxy);
      if (proxy && !proxy.exposesChildren) return;
    }
    for (const child of childrenOf(node)) this.collect(child, before);
  }

  private sync(element: InputElement, proxy: DomProxy): void {
    const { node } = proxy;
    proxy.sync();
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
    const element = [...this.proxies].find(([, { node }]) => node === target)?.[0];
    if (element === this.input.focused) return;
    this.input.focus(element);
    if (element instanceof UIElement) bringIntoView(element);
  }

  private focusLeft({ relatedTarget }: FocusEvent): void {
    if (!(relatedTarget instanceof Node && this.container.contains(relatedTarget))) this.input.focus();
  }
}
