import type { Viewport3DElement } from '../element.js';
import type { Presenter } from '../presenter.js';
import type { ElementInput } from './element-input.js';
import { wantsInput } from './wanted.js';

/** An element's input while it is in a document. Its code is fetched only once the element needs it. */
export class InputOnDemand {
  #input: ElementInput | undefined;
  #isAskedFor = false;
  readonly #stopped = new AbortController();
  readonly #children = new MutationObserver(() => this.update());

  constructor(
    private readonly element: Viewport3DElement,
    private readonly presenter: Presenter,
    private readonly onError: (error: Error) => void,
  ) {
    // Code adds handlers at any time, and nothing tells of that.
    element.addEventListener('pointerenter', () => this.#fetchIfWanted(), { signal: this.#stopped.signal });
    this.#children.observe(element, { childList: true });
    // Beside the scene and not after it, so that the first drag is not missed.
    this.#fetchIfWanted();
  }

  /** A new scene is on screen, or the children or the `controls` attribute have changed. */
  update(): void {
    this.#input?.update();
    this.#fetchIfWanted();
  }

  stop(): void {
    this.#children.disconnect();
    this.#stopped.abort();
    this.#input?.stop();
  }

  #fetchIfWanted(): void {
    const { element, presenter } = this;
    if (this.#isAskedFor || !wantsInput(element, presenter.root)) return;
    this.#isAskedFor = true;
    import('./element-input.js')
      .then(({ ElementInput }) => {
        if (!this.#stopped.signal.aborted) this.#input = new ElementInput(element, presenter);
      })
      .catch(this.onError);
  }
}
