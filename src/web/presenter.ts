import type { Limits } from '../diagnostics/index.js';
import type { ColorLike } from '../math/index.js';
import { rearmChangeListeners } from '../properties/changeable.js';
import type { Renderable } from '../pipeline/renderable.js';
import type { StudioOptions } from '../studio/studio.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { setCanvasPlatform } from '../paint/painter/canvas-platform.js';
import type { RecordOptions } from '../pipeline/draw-options.js';
import type { DisplayList } from '../paint/painter/display-list.js';
import { CanvasWatcher } from './canvas-watcher.js';
import { webCanvas } from './platform/canvas.js';
import { fontsArrived } from './platform/fonts.js';
import { PictureCanvas } from './platform/picture-canvas.js';
import { type BackendName, Screen } from './platform/screens.js';
import { PlayHead } from './play-head.js';
import { Showing } from './showing.js';

// On a server, viewport3d/node has the canvas.
if (typeof OffscreenCanvas !== 'undefined') setCanvasPlatform(webCanvas);

export interface PresenterOptions {
  /** 'gpu', the default, gives way to the CPU where there is no WebGPU, or the scene is too large for it. */
  readonly backend?: BackendName;
  /** Transparent by default. */
  readonly background?: ColorLike;
  /** No multisampling. */
  readonly aliased?: boolean;
  readonly transparency?: 'wpf' | 'correct';
  readonly limits?: Partial<Limits>;
  /** For overlays: it returns the Frames to draw for each viewport. */
  readonly onViewport?: RecordOptions['onViewport'];
  /** How to show 3D content that has no viewport. It is read by `show`. */
  readonly studio?: StudioOptions;
}

/**
 * Keeps a canvas showing a scene. It draws only when something has changed and the canvas is on screen.
 *
 * Events: `frame`, just before the scene is read, for changes that are to be in that picture; `draw`, when
 * a picture is on the canvas; `error`, an ErrorEvent, when a scene that was shown can no longer be drawn.
 *
 * @example
 * const presenter = new Presenter();
 * container.append(presenter.canvas);
 * await presenter.show(viewport);
 */
export class Presenter extends EventTarget {
  readonly #pictures = new PictureCanvas();
  /** It fills its parent, unless it is given another CSS size. */
  readonly canvas = this.#pictures.element;
  readonly #screen = new Screen(() => this.invalidate());
  readonly #playHead = new PlayHead();
  readonly #watcher = new CanvasWatcher(this.canvas, () => this.#viewChanged());
  #options: PresenterOptions;
  #shown: Showing | undefined;
  /** What `show` was last given, until it has been drawn. */
  #next: { showing?: Showing; settle: (isShown: boolean | Promise<never>) => void } | undefined;
  /** Settles when that can be drawn. */
  #preparing: Promise<void> | undefined;
  #isStale = false;
  /** The scene is about to be read, so its changes need no picture of their own. */
  #isReading = false;
  #drawnView = '';
  #request: number | undefined;
  #drawing: Promise<void> | undefined;
  #isDisposed = false;

  constructor(options: PresenterOptions = {}) {
    super();
    this.#options = options;
    this.canvas.style.cssText = 'display:block;width:100%;height:100%;contain:size';
  }

  get options(): PresenterOptions {
    return this.#options;
  }

  set options(options: PresenterOptions) {
    this.#options = options;
    this.invalidate();
  }

  /** What is on the canvas. */
  get source(): Renderable | undefined {
    return this.#shown?.source;
  }

  /** The element that fills the canvas, laid out in CSS pixels: the source's root, or the studio around it. */
  get root(): UIElement | undefined {
    return this.#shown?.root;
  }

  /** What drew the last picture. */
  get backend(): BackendName | undefined {
    return this.#screen.backend;
  }

  /** Whether the scene's clock runs. 'waiting', as at first, stands still until an animation is begun after the first picture. */
  get playState(): PlayHead['mode'] {
    return this.#playHead.isPlaying ? 'playing' : this.#playHead.mode;
  }

  set playState(state: PlayHead['mode']) {
    if (state !== this.#playHead.mode) this.#playHead.rest();
    this.#playHead.mode = state;
    if (state === 'playing') this.invalidate();
  }

  /**
   * Resolves with true once the source's first picture is on screen, or with false if another takes its place
   * first. If it cannot be drawn this rejects, and the last source stays.
   */
  show(source: Renderable): Promise<boolean> {
    this.#next?.showing?.stop();
    this.#next?.settle(false);
    return new Promise((settle, reject) => {
      const next = (this.#next = { settle, showing: undefined as Showing | undefined });
      const { studio, limits } = this.#options;
      this.#preparing = Showing.of(source, { ...studio, limits }, () => this.#sceneChanged()).then(
        (showing) => {
          next.showing = showing;
          this.invalidate();
        },
        reject,
      );
    });
  }

  /** Shows nothing. */
  clear(): void {
    for (const showing of [this.#shown, this.#next?.showing]) showing?.stop();
    this.#next?.settle(false);
    this.#shown = this.#next = undefined;
    this.#pictures.clear();
  }

  /** Asks for a picture in the next frame. Changes to the scene do this by themselves. */
  invalidate(): void {
    this.#isStale = true;
    this.#plan();
  }

  /** Brings the canvas up to date without waiting for a frame, even if it is off screen. */
  async draw(): Promise<void> {
    await this.#preparing;
    while (this.#drawing) await this.#drawing;
    this.#watcher.measure();
    if (this.#isStale || this.#drawnView !== this.#view) await this.#start(undefined);
  }

  /** Lets go of the scene, the canvas's pixels and its share of the back end, for good. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#watcher.stop();
    this.clear();
    this.canvas.width = this.canvas.height = 0;
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    void Promise.resolve(this.#drawing).then(() => this.#screen.release());
  }

  get #view(): string {
    return [...this.#watcher.size.toArray(), devicePixelRatio].join();
  }

  #sceneChanged(): void {
    if (!this.#isReading) this.invalidate();
  }

  #viewChanged(): void {
    if (!this.#watcher.isOnScreen) this.#playHead.rest();
    if (this.#drawnView !== this.#view) this.#isStale = true;
    this.#plan();
  }

  #plan(): void {
    const isBusy = this.#request !== undefined || this.#drawing;
    if (isBusy || !this.#isStale || !this.#watcher.isOnScreen || !(this.#next?.showing ?? this.#shown))
      return;
    this.#request = requestAnimationFrame((now) => {
      this.#request = undefined;
      if (this.#isStale && !this.#drawing) void this.#start(now);
    });
  }

  #start(now: number | undefined): Promise<void> {
    // Listeners hear of changes while the scene is being read, and must find it busy.
    const drawing = Promise.resolve().then(() => this.#update(now));
    return (this.#drawing = drawing.finally(() => {
      this.#drawing = undefined;
      this.#plan();
    }));
  }

  async #update(now: number | undefined): Promise<void> {
    const next = this.#next?.showing && this.#next;
    const showing = next?.showing ?? this.#shown;
    const isWanted = () => showing === (next ? this.#next?.showing : this.#shown);
    const { width, height } = this.#watcher.size;
    this.#isStale = false;
    this.#drawnView = this.#view;
    if (!showing || width * height === 0) return;
    try {
      this.#isReading = true;
      if (next) this.#playHead.reset();
      else this.dispatchEvent(new Event('frame'));
      if (now !== undefined) this.#playHead.advance(showing.clock, now);
      let displayList: DisplayList;
      do displayList = this.#record(showing);
      while (showing.noteFonts(await fontsArrived()) && isWanted());
      if (!isWanted()) return;
      if (this.#playHead.goesOn(showing.clock)) this.#isStale = true;
      const drawn = await this.#screen.draw(displayList, this.#options.backend);
      const picture = await this.#pictures.prepare(drawn);
      if (!isWanted()) {
        if (picture instanceof ImageBitmap) picture.close();
        return;
      }
      this.#pictures.put(picture);
    } catch (cause) {
      this.#isReading = false;
      if (isWanted()) this.#fail(cause as Error, next);
      return;
    }
    if (next) {
      this.#shown?.stop();
      [this.#shown, this.#next] = [showing, undefined];
      next.settle(true);
    }
    this.dispatchEvent(new Event('draw'));
  }

  #record(showing: Showing): DisplayList {
    const { background = 'Transparent', aliased, transparency, limits, onViewport } = this.#options;
    const scale = devicePixelRatio;
    this.#isReading = true;
    // Whole device pixels, so that the scene reaches every edge.
    const [width, height] = this.#watcher.size
      .toArray()
      .map((side) => Math.max(1, Math.round(side * scale)) / scale);
    const options = { width, height, scale, background, aliased, transparency, onViewport };
    const displayList = showing.record({ ...options, limits });
    rearmChangeListeners();
    this.#isReading = false;
    return displayList;
  }

  #fail(
    error: Error,
    next: { showing?: Showing; settle: (failure: Promise<never>) => void } | undefined,
  ): void {
    rearmChangeListeners();
    this.#playHead.rest();
    if (next) {
      // The last good scene carries on.
      this.#isStale = true;
      next.showing?.stop();
      this.#next = undefined;
      next.settle(Promise.reject(error));
    } else {
      // An animation would fail in every frame.
      this.#isStale = Boolean(this.#next?.showing);
      this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
    }
  }
}
