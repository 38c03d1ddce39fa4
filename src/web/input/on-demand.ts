import { snapshotVersion } from '../../properties/changeable.js';
import type { Presenter } from '../presenter.js';
import type { ElementInput } from './element-input.js';
import { needsInput } from './input-needs.js';
import type * as ModelEvents from './model-events.js';

const POINTER_EVENTS = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const;

/** How far a mouse or a finger may move between press and release and still click, in CSS pixels. */
const CLICK_TOLERANCE = { mouse: 4, touch: 12 };

/** Fetches the code for input once an element needs it, so that a page with only a picture never downloads it. */
export class InputOnDemand {
  private state:
    | { readonly status: 'unneeded'; readonly checkedAt: number; readonly root?: object }
    /** `missed` holds the pointer events that arrive before the code does. */
    | { readonly status: 'loading'; readonly missed: PointerEvent[] }
    | { readonly status: 'ready'; readonly input: ElementInput } = { status: 'unneeded', checkedAt: -1 };
  /** The press that may become a click. */
  private press: PointerEvent | undefined;
  private modelEvents: typeof ModelEvents | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly presenter: Presenter,
  ) {
    presenter.addEventListener('draw', () => this.checkScene());
    // Capturing lets a model event see the scene before the scene's own handlers change it.
    for (const type of [...POINTER_EVENTS, 'pointerout'])
      element.shadowRoot?.addEventListener(
        type,
        (event) => this.detectModelEvent(event as PointerEvent),
        true,
      );
    for (const type of POINTER_EVENTS) {
      presenter.canvas.addEventListener(type, (event) => {
        this.checkScene();
        if (this.state.status === 'loading') this.state.missed.push(event);
        // A finger that went down on the canvas sends the rest of its events there too.
        else if (this.state.status === 'ready') this.state.input.replay(event);
      });
    }
  }

  /** Call this when the element's scene, children or `controls` attribute have changed. */
  update(): void {
    const { element, presenter, state } = this;
    if (state.status === 'ready') state.input.update();
    if (state.status !== 'unneeded' || presenter.isSuspended) return;
    this.state = { status: 'unneeded', checkedAt: snapshotVersion(), root: presenter.root };
    if (needsInput(element, presenter.root)) void this.load();
  }

  /** Releases the pointers and the focus, because an element that leaves the page gets no events for that. */
  release(): void {
    if (this.state.status === 'ready') this.state.input.input?.stop();
  }

  /** Adding a visual or a handler changes the scene's structure, so other changes need no search. */
  private checkScene(): void {
    const { root } = this.presenter;
    if (this.state.status !== 'unneeded' || !root) return;
    if (root !== this.state.root || root.structureVersion > this.state.checkedAt) this.update();
  }

  private detectModelEvent(event: PointerEvent): void {
    const { type, target, clientX, clientY, pointerType } = event;
    // Labels and the error message are not part of the picture, and an event that is replayed does not bubble.
    if (!event.bubbles || !(target as Element).matches('[part=canvas], [part=view]')) return;
    const { press } = this;
    const distance = press ? Math.hypot(clientX - press.clientX, clientY - press.clientY) : Infinity;
    const isStill = distance <= CLICK_TOLERANCE[pointerType === 'touch' ? 'touch' : 'mouse'];
    if (type === 'pointerdown') this.press = event.isPrimary && event.button === 0 ? event : undefined;
    else if (type !== 'pointermove' || !isStill) this.press = undefined;
    const isHover = type === 'pointerout' || (type === 'pointermove' && event.buttons === 0);
    if (!isHover && !(type === 'pointerup' && isStill)) return;
    const at = [event.offsetX, event.offsetY];
    const fire = () => void this.fireModelEvent(event, at).catch(reportError);
    if (isHover && !this.modelEvents) this.fireEmptyHover(event, fire);
    else fire();
  }

  /**
   * The code that finds a model is fetched only for a page that listens. Until then a hover reports no model, and
   * if a listener asks for the model, `fireAgain` repeats the event once the code has arrived.
   */
  private fireEmptyHover(cause: PointerEvent, fireAgain: () => void): void {
    let isAsked = false;
    const get = () => {
      isAsked = true;
      return null;
    };
    const event = new MouseEvent('modelhover', cause);
    Object.defineProperties(event, { hit: { get }, model: { get }, name: { get } });
    this.element.dispatchEvent(event);
    if (isAsked as boolean) fireAgain();
  }

  private async fireModelEvent(event: PointerEvent, at: number[]): Promise<void> {
    const { root } = this.presenter;
    if (!root) return;
    this.modelEvents ??= await import('./model-events.js');
    this.modelEvents.fireModelEvent(this.element, root, event, at);
  }

  private async load(): Promise<void> {
    const { element, presenter, state: before } = this;
    const missed: PointerEvent[] = [];
    this.state = { status: 'loading', missed };
    try {
      const { ElementInput } = await import('./element-input.js');
      const input = new ElementInput(element, presenter);
      this.state = { status: 'ready', input };
      for (const event of missed) input.replay(event);
    } catch (error) {
      // The download is tried again at the next change.
      this.state = before;
      presenter.dispatchEvent(new ErrorEvent('error', { error, message: (error as Error).message }));
    }
  }
}
