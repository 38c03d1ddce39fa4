import type { Scene } from '../xaml/scene.js';
import type { Viewport3DElement } from './element.js';
import { load, loadData, type LoadOptions, parse } from './load.js';
import { prepareBackend } from './platform/screens.js';

const INLINE_SCENE = ':scope > script[type="application/xaml+xml"]';

/** Follows what an element's `src`, inline script and `data` attribute ask for, while it is in a document. */
export class SceneSource {
  /** Settles when the scene that was last asked for has been read. */
  read: Promise<void> = Promise.resolve();
  hasBadData = false;
  #dataRead: Promise<void> = Promise.resolve();
  /** The request that the element's scene answers. */
  #answered: string | undefined = '';
  #isFromScript = false;
  #pending: { key: string; controller: AbortController } | undefined;
  readonly #element: Viewport3DElement;
  readonly #onScene: (scene: Scene | null) => void;
  readonly #onError: (error: Error) => void;
  readonly #children = new MutationObserver(() => this.update());

  constructor(
    element: Viewport3DElement,
    onScene: (scene: Scene | null) => void,
    onError: (error: Error) => void,
  ) {
    this.#element = element;
    this.#onScene = onScene;
    this.#onError = onError;
  }

  start(): void {
    this.#children.observe(this.#element, { childList: true, characterData: true, subtree: true });
    this.update();
  }

  stop(): void {
    this.#children.disconnect();
    this.#abort();
  }

  /** A scene given by script stands until something else is asked for. */
  giveWay(): void {
    this.#abort();
    this.#answered = this.#request.key;
    this.#isFromScript = true;
  }

  /** As with an image, setting `src` fetches it even if it is the same. */
  reload(): void {
    this.#abort();
    this.#answered = undefined;
    this.update();
  }

  /** Several changes in a row make one load. The parser adds an element's children after it has connected it. */
  update(): void {
    const before = this.read;
    this.read = Promise.resolve().then(async () => {
      if (document.readyState === 'loading' && !this.#element.src)
        await new Promise((resolve) =>
          document.addEventListener('readystatechange', resolve, { once: true }),
        );
      const isNew = this.#request.key !== (this.#pending?.key ?? this.#answered);
      await (isNew && this.#element.isConnected ? this.#load() : before);
    });
  }

  updateData(): void {
    const element = this.#element;
    const written = element.getAttribute('data');
    const isWanted = () => element.getAttribute('data') === written;
    const read = async () => {
      const data = written ? await loadData(written, this.#options) : null;
      if (isWanted()) element.data = data;
    };
    this.hasBadData = false;
    this.#dataRead = Promise.resolve()
      .then(read)
      .catch((error: unknown) => {
        if (!isWanted()) return;
        this.hasBadData = true;
        this.#onError(error as Error);
      });
  }

  get #request(): { key: string; text?: string } {
    const { src, allowOrigins } = this.#element;
    const text = src ? undefined : this.#element.querySelector(INLINE_SCENE)?.textContent;
    const source = text ?? src;
    return { key: source && `${allowOrigins}\n${source}`, text };
  }

  get #options(): LoadOptions {
    const { options, allowOrigins } = this.#element;
    return { ...options, allowOrigins: allowOrigins.split(/[\s,]+/) };
  }

  #abort(): void {
    this.#pending?.controller.abort();
    this.#pending = undefined;
  }

  async #load(): Promise<void> {
    const element = this.#element;
    const { key, text } = this.#request;
    this.#abort();
    const { signal } = (this.#pending = { key, controller: new AbortController() }).controller;
    const onProgress = (loaded: number, total: number) =>
      element.dispatchEvent(new ProgressEvent('progress', { loaded, total, lengthComputable: total > 0 }));
    const read = async () => {
      // If it fails, the first picture tries again and tells why.
      prepareBackend(element.presenter?.options.backend).catch(() => undefined);
      await this.#dataRead;
      const options = { ...this.#options, data: element.data, signal, onProgress };
      return text ? parse(text, { ...options, file: '<script>' }) : load(element.src, options);
    };
    const outcome = key ? await read().catch((error: unknown) => error as Error) : null;
    if (signal.aborted) return;
    [this.#pending, this.#answered] = [undefined, key];
    if (outcome instanceof Error) this.#onError(outcome);
    else if (outcome || !this.#isFromScript) {
      this.#isFromScript = false;
      this.#onScene(outcome);
    }
  }
}
