import { snapshotVersion } from '../../properties/changeable.js';
import type { Presenter } from '../presenter.js';
import type { ElementInput } from './element-input.js';
import { needsInput } from './input-needs.js';

const POINTER_EVENTS = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const;

/** Fetches the code for input once an element needs it, so that a page with only a picture never downloads it. */
export class InputOnDemand {
  private state:
    | { readonly status: 'unneeded'; readonly checkedAt: number }
    /** `missed` holds the pointer events that arrive before the code does. */
    | { readonly status: 'loading'; readonly missed: PointerEvent[] }
    | { readonly status: 'ready'; readonly input: ElementInput } = { status: 'unneeded', checkedAt: -1 };
  private checkedRoot: unknown;

  constructor(
    private readonly element: HTMLElement,
    private readonly presenter: Presenter,
  ) {
    presenter.addEventListener('draw', () => this.checkScene());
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
    this.state = { status: 'unneeded', checkedAt: snapshotVersion() };
    this.checkedRoot = presenter.root;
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
    if (root !== this.checkedRoot || root.structureVersion > this.state.checkedAt) this.update();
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
