import { setCanvasPlatform } from '../paint/painter/canvas-platform.js';
import type { DisplayList } from '../paint/painter/display-list.js';
import { isOpened, type RecordOptions } from '../pipeline/draw-options.js';
import type { Renderable } from '../pipeline/renderable.js';
import type { SceneState } from '../pipeline/scene-state.js';
import { rearmChangeListeners } from '../properties/changeable.js';
import type { Environment } from '../render/frame/lighting.js';
import type { StudioOptions } from '../studio/studio.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { CanvasObserver } from './canvas-observer.js';
import type { PlayState } from './clock-driver.js';
import { LiveScene } from './live-scene.js';
import { webCanvas } from './platform/canvas.js';
import { pageFonts } from './platform/fonts.js';
import { OutputCanvas } from './platform/output-canvas.js';
import { type BackendName, Renderer } from './platform/renderer.js';

// On a server, viewport3d/node sets the canvas platform.
if (typeof OffscreenCanvas !== 'undefined') setCanvasPlatform(webCanvas);

/** The options of `render` that the canvas, the clock or the browser decides in a page. */
type DecidedByPage =
  'size' | 'width' | 'height' | 'scale' | 'dpi' | 'threads' | 'signal' | 'overlay' | keyof SceneState;

/** The options of `render` that apply in a page. The background is transparent by default. */
export interface PresenterOptions extends Omit<RecordOptions, DecidedByPage> {
  /** The default is 'gpu' if WebGPU runs on a real GPU. The CPU takes over if the GPU cannot draw the scene. */
  readonly backend?: BackendName;
  /** How to show 3D content that has no viewport. */
  readonly studio?: StudioOptions;
}

/** How long a change waits, in milliseconds, before a canvas that is off screen is drawn in idle time. */
const OFF_SCREEN_DELAY = 1000;

/** A call of `show` whose first picture has not been drawn yet. */
interface PendingShow {
  /** Settles when `scene` has been set, or has failed. */
  readonly prepared: Promise<void>;
  scene?: LiveScene;
  readonly resolve: (isShown: boolean) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Keeps a canvas showing a scene. It draws only when something has changed, and animates only while the canvas is
 * on screen.
 *
 * It fires `frame` just before it reads the scene, so that a listener's changes are in that picture; `draw` when a
 * picture is on the canvas; and `error`, an ErrorEvent, when a scene that was shown can no longer be drawn.
 *
 * @example
 * const presenter = new Presenter();
 * container.append(presenter.canvas);
 * await presenter.show(viewport);
 */
export class Presenter extends EventTarget {
  private readonly output = new OutputCanvas();
  /** The canvas fills its parent, unless it is given another CSS size. */
  readonly canvas = this.output.element;
  /** What the presenter holds of the page. It is undefined while the presenter is suspended. */
  private resources: { readonly renderer: Renderer; readonly observer: CanvasObserver } | undefined;
  private currentOptions: PresenterOptions;
  /** The last environment that the options gave as a URL. */
  private environment: Environment | undefined;
  private currentPlayState: PlayState = 'waiting';
  private shown: LiveScene | undefined;
  private pending: PendingShow | undefined;
  private isStale = false;
  /** Whether an animation is to go on whenever the canvas is on screen. */
  private isAnimating = false;
  /** True just before the scene is recorded, when a change to it needs no further picture. */
  private isRecording = false;
  /** The size and the device pixel ratio of the last picture. */
  private drawnSize = '';
  private frameRequest: number | undefined;
  private offScreenTimer: number | undefined;
  private drawing: Promise<void> | undefined;

  constructor(options: PresenterOptions = {}) {
    super();
    this.currentOptions = options;
    this.canvas.style.cssText = 'display:block;width:100%;height:100%;contain:size';
    this.resume();
  }

  get options(): PresenterOptions {
    return this.currentOptions;
  }

  set options(options: PresenterOptions) {
    this.currentOptions = options;
    this.invalidate();
  }

  /** The source that is on the canvas. */
  get source(): Renderable | undefined {
    return this.shown?.source;
  }

  /** The element that fills the canvas, laid out in CSS pixels: the source's root, or the studio around it. */
  get root(): UIElement | undefined {
    return this.shown?.root;
  }

  /** The back end that drew the last picture. */
  get backend(): BackendName | undefined {
    return this.resources?.renderer.backend;
  }

  /** Whether the scene's clock runs. At first it is 'waiting': it starts when input or a script begins an animation. */
  get playState(): PlayState {
    return this.shown?.clockDriver.isPlaying(this.currentPlayState) ? 'playing' : this.currentPlayState;
  }

  set playState(state: PlayState) {
    if (state !== this.currentPlayState) this.shown?.clockDriver.hold();
    this.currentPlayState = state;
    if (state === 'playing') this.invalidate();
  }

  /** @internal */
  get isSuspended(): boolean {
    return !this.resources;
  }

  /**
   * Resolves with true once the source's first picture is drawn, or with false if another source replaces it
   * before that. Rejects if the source cannot be drawn, and then the previous source stays.
   */
  show(source: Renderable): Promise<boolean> {
    this.cancelPending();
    return new Promise((resolve, reject) => {
      const onChange = () => {
        if (!this.isRecording) this.invalidate();
      };
      const prepared = LiveScene.create(source, onChange).then((scene) => {
        pending.scene = scene;
        this.invalidate();
      }, reject);
      const pending: PendingShow = (this.pending = { prepared, resolve, reject });
    });
  }

  /** Shows nothing. */
  clear(): void {
    this.cancelPending();
    this.shown?.stopListening();
    this.shown = undefined;
    this.output.clear();
  }

  /** Requests a picture in the next frame. A change to the scene does this automatically. */
  invalidate(): void {
    this.isStale = true;
    this.schedule();
  }

  /** Brings the canvas up to date without waiting for a frame, even if it is off screen. */
  async draw(): Promise<void> {
    await this.pending?.prepared;
    while (this.drawing) await this.drawing;
    this.resources?.observer.measure();
    if (this.isStale || this.drawnSize !== this.sizeKey) await this.startDrawing();
  }

  /** Permanently releases the scene, the canvas's pixels and the presenter's share of the back end. */
  dispose(): void {
    this.suspend();
    this.clear();
  }

  /** @internal Releases the pixels, the back end and all listeners, but remembers the scene and how it is shown. */
  suspend(): void {
    const { resources } = this;
    if (!resources) return;
    this.resources = undefined;
    resources.observer.stop();
    for (const scene of [this.shown, this.pending?.scene]) scene?.stopListening();
    this.shown?.clockDriver.hold();
    this.output.clear();
    this.canvas.width = this.canvas.height = 0;
    void Promise.resolve(this.drawing).then(() => resources.renderer.release());
  }

  /** @internal Undoes `suspend`. */
  resume(): void {
    this.resources ??= {
      renderer: new Renderer(() => this.invalidate()),
      observer: new CanvasObserver(this.canvas, () => this.canvasChanged()),
    };
    this.invalidate();
  }

  private get sizeKey(): string {
    return [this.resources?.observer.size.toArray(), devicePixelRatio].join();
  }

  /** The scene that the next picture is to show. */
  private get nextScene(): LiveScene | undefined {
    return this.pending?.scene ?? this.shown;
  }

  private cancelPending(): void {
    this.pending?.scene?.stopListening();
    this.pending?.resolve(false);
    this.pending = undefined;
  }

  private canvasChanged(): void {
    if (!this.resources?.observer.isOnScreen) this.shown?.clockDriver.hold();
    else if (this.isAnimating) this.isStale = true;
    if (this.drawnSize !== this.sizeKey) this.isStale = true;
    this.schedule();
  }

  private schedule(): void {
    const isBusy = this.frameRequest !== undefined || this.drawing;
    if (isBusy || !this.isStale || !this.nextScene || !this.resources) return;
    if (!this.resources.observer.isOnScreen) {
      this.offScreenTimer ??= window.setTimeout(() => this.drawWhenIdle(), OFF_SCREEN_DELAY);
      return;
    }
    this.frameRequest = requestAnimationFrame((now) => {
      this.frameRequest = undefined;
      if (this.isStale && !this.drawing) void this.startDrawing(now);
    });
  }

  /** A browser prints without waiting for a picture, so a canvas that is off screen must already have one. */
  private drawWhenIdle(): void {
    const draw = () => {
      this.offScreenTimer = undefined;
      if (!this.resources?.observer.isOnScreen) void this.draw();
    };
    if ('requestIdleCallback' in window) requestIdleCallback(draw);
    else draw();
  }

  /** `now` is the time of an animation frame. Without it, the scene's clock does not advance. */
  private startDrawing(now?: number): Promise<void> {
    // The work starts in a microtask, so that `drawing` is already set when recording calls change listeners.
    const drawing = Promise.resolve().then(() => this.drawNext(now));
    return (this.drawing = drawing.finally(() => {
      this.drawing = undefined;
      this.schedule();
    }));
  }

  private async drawNext(now: number | undefined): Promise<void> {
    const { resources, nextScene: scene } = this;
    const pending = this.pending?.scene && this.pending;
    const isCurrent = () =>
      resources === this.resources && (pending ? pending === this.pending : scene === this.shown);
    this.isStale = false;
    this.drawnSize = this.sizeKey;
    const sides: readonly number[] = resources?.observer.size.toArray() ?? [];
    if (!resources || !scene || sides.includes(0)) return;
    try {
      if (this.options.cut ?? this.options.studio?.cut) await scene.fetchStudio();
      this.isRecording = true;
      if (!pending) this.dispatchEvent(new Event('frame'));
      if (now !== undefined) scene.clockDriver.advance(this.currentPlayState, now);
      let displayList: DisplayList;
      do displayList = this.record(scene, sides);
      while (scene.updateFonts(await pageFonts.load()) && isCurrent());
      if (!isCurrent()) return;
      this.isAnimating = scene.clockDriver.needsNextFrame(this.currentPlayState);
      if (this.isAnimating && resources.observer.isOnScreen) this.isStale = true;
      const image = await this.output.prepare(
        await resources.renderer.draw(displayList, this.options.backend),
      );
      if (!isCurrent()) {
        if (image instanceof ImageBitmap) image.close();
        return;
      }
      this.output.put(image);
    } catch (error) {
      this.isRecording = false;
      if (isCurrent()) this.fail(error as Error, pending);
      return;
    }
    if (pending) {
      this.shown?.stopListening();
      [this.shown, this.pending] = [scene, undefined];
      pending.resolve(true);
    }
    this.dispatchEvent(new Event('draw'));
  }

  private openEnvironment(): Environment | undefined {
    const { environment, limits } = this.options;
    if (environment === undefined || isOpened(environment)) return environment;
    const key = String(environment);
    if (this.environment?.key !== key) {
      const fetched = import('./environment.js').then(({ fetchEnvironment }) =>
        fetchEnvironment(key, { limits }),
      );
      this.environment = { key, map: fetched.then(({ map }) => map) };
    }
    return this.environment;
  }

  private record(scene: LiveScene, sides: readonly number[]): DisplayList {
    const { background = 'Transparent', studio, ...options } = this.options;
    options.environment = this.openEnvironment();
    const scale = devicePixelRatio;
    // The size is rounded to whole device pixels, so that the scene reaches every edge of the canvas.
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)) / scale);
    // The element's options include `set`, which has been applied once and must not override later changes.
    const state = { set: undefined, data: undefined, time: undefined };
    this.isRecording = true;
    const displayList = scene.record({ ...options, ...state, width, height, scale, background }, studio);
    rearmChangeListeners();
    this.isRecording = false;
    scene.fetchImages();
    return displayList;
  }

  private fail(error: Error, pending: PendingShow | undefined): void {
    rearmChangeListeners();
    this.shown?.clockDriver.hold();
    // A scene that fails is not drawn again until it changes, or an animation would fail in every frame.
    this.isStale = Boolean(this.pending?.scene);
    if (pending) {
      pending.reject(error);
      this.cancelPending();
    } else this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
  }
}
