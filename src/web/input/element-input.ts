import { snapshotVersion } from '../../properties/changeable.js';
import { WindowInput } from '../../ui/input/window-input.js';
import type { Presenter } from '../presenter.js';
import { prefersReducedMotion } from '../reduced-motion.js';
import type { AccessibilityTree } from './accessibility/accessibility-tree.js';
import { type InputHost, listenForInput } from './dom-events.js';
import { InputLayer } from './input-layer.js';
import { isInteractiveControl, respondsToInput, someVisual } from './input-needs.js';
import { Labels } from './labels.js';

/** Connects one element's DOM events, labels and accessibility tree to the scene that the element shows. */
export class ElementInput implements InputHost {
  input: WindowInput | undefined;
  readonly layer: InputLayer;
  private readonly labels: Labels;
  private accessibility: AccessibilityTree | 'loading' | undefined;
  /** The version at which the scene was last searched for controls and handlers. */
  private searchedAt = -1;

  constructor(
    private readonly element: HTMLElement,
    private readonly presenter: Presenter,
  ) {
    this.layer = new InputLayer(presenter.canvas);
    this.labels = new Labels(element, presenter);
    presenter.addEventListener('frame', () => this.input?.camera.motion.advance(performance.now()));
    presenter.addEventListener('draw', () => this.afterPicture());
    this.layer.view.addEventListener('click', () => this.proxies?.afterClick());
    listenForInput(this);
    this.update();
  }

  /** Call this when the element's scene, children or `controls` attribute have changed. */
  update(): void {
    this.searchedAt = -1;
    this.followScene();
    this.labels.place();
  }

  /** Handles an event that was sent to the canvas. The copy does not bubble, so the page does not see it twice. */
  replay(event: PointerEvent): void {
    const { type, clientX, clientY, button, buttons, pointerId, pointerType, ctrlKey, shiftKey, altKey } =
      event;
    const init = { clientX, clientY, button, buttons, pointerId, pointerType, ctrlKey, shiftKey, altKey };
    this.layer.view.dispatchEvent(new PointerEvent(type, init));
  }

  beforeInput(): void {
    this.followScene();
    if (this.input) this.input.camera.motion.isReduced = prefersReducedMotion();
  }

  afterInput(takesFocus: boolean): void {
    if (this.input?.camera.motion.isMoving) this.presenter.invalidate();
    const isInControl = this.proxies?.syncFocus(takesFocus);
    if (takesFocus && !isInControl) this.layer.focus();
  }

  private get proxies(): AccessibilityTree | undefined {
    return this.accessibility === 'loading' ? undefined : this.accessibility;
  }

  private afterPicture(): void {
    this.followScene();
    const { input } = this;
    if (input?.routesPointers) input.refresh();
    this.proxies?.update();
    this.labels.place();
    if (input?.camera.motion.isMoving) this.presenter.invalidate();
  }

  /** Switches to a new root, and enables as much of input as the scene now needs. */
  private followScene(): void {
    const { root } = this.presenter;
    if (root !== this.input?.root) {
      this.input?.stop();
      this.proxies?.clear();
      this.input = root && new WindowInput(root);
      this.accessibility = undefined;
      this.searchedAt = -1;
    }
    const { input } = this;
    if (!input || input.root.structureVersion <= this.searchedAt) return;
    this.searchedAt = snapshotVersion();
    input.camera.orbits = this.element.hasAttribute('controls');
    input.routesPointers = someVisual(input.root, respondsToInput);
    this.layer.describe(input.camera.isAvailable, input.routesPointers);
    const needsProxy = (node: object) => Reflect.get(node, 'focusable') === true;
    if (
      !this.accessibility &&
      someVisual(input.root, (node) => isInteractiveControl(node) || needsProxy(node))
    )
      void this.loadAccessibility(input);
  }

  private async loadAccessibility(input: WindowInput): Promise<void> {
    this.accessibility = 'loading';
    try {
      const { AccessibilityTree } = await import('./accessibility/accessibility-tree.js');
      if (this.input === input) this.accessibility = new AccessibilityTree(input, this.layer.controls);
    } catch (error) {
      this.presenter.dispatchEvent(new ErrorEvent('error', { error, message: (error as Error).message }));
    }
  }
}
