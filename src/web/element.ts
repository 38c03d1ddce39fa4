import { InputError, quote } from '../diagnostics/input-error.js';
import { Changeable } from '../properties/changeable.js';
import type { NamedHandlers } from '../properties/named-handlers.js';
import type { Renderable } from '../pipeline/renderable.js';
import { Scene } from '../xaml/scene.js';
import { InputOnDemand } from './input/on-demand.js';
import type { LoadOptions } from './load.js';
import { Presenter, type PresenterOptions } from './presenter.js';
import { prefersReducedMotion } from './reduced-motion.js';
import { SceneSource } from './scene-source.js';
import { buildShadow } from './shadow.js';

const PROPERTIES = [
  'options',
  'data',
  'handlers',
  'allowOrigins',
  'autoplay',
  'controls',
  'alt',
  'src',
  'scene',
];

// A server has no HTMLElement, and must still be able to import this.
const Base = typeof HTMLElement === 'undefined' ? (Object as unknown as typeof HTMLElement) : HTMLElement;

/** For loading, and for drawing. */
export type ElementOptions = Omit<LoadOptions, 'data' | 'allowOrigins' | 'signal' | 'onProgress'> &
  PresenterOptions;

/**
 * `<viewport-3d>`: a scene from `src`, from a `<script type="application/xaml+xml">` inside it, or from `scene`.
 * It fires `load` when the first picture is on screen, `progress` while files arrive, and `error`.
 */
export class Viewport3DElement extends Base {
  static readonly observedAttributes = [
    'src',
    'allow-origins',
    'data',
    'alt',
    'autoplay',
    'controls',
    'backend',
  ];

  readonly #message = buildShadow(this);
  readonly #source = new SceneSource(
    this,
    (scene) => this.#show(scene),
    (error) => this.#fail(error),
  );
  #presenter: Presenter | undefined;
  #input: InputOnDemand | undefined;
  #scene: Scene | null = null;
  #lastGood: Scene | null = null;
  #data: unknown;
  #handlers: NamedHandlers | undefined;
  #options: ElementOptions = {};

  /** The URL of a XAML or model file. */
  get src(): string {
    return this.getAttribute('src') ?? '';
  }
  set src(url: string | null | undefined) {
    this.#reflect('src', url);
  }

  /** What the picture shows, for those who cannot see it. */
  get alt(): string {
    return this.getAttribute('alt') ?? '';
  }
  set alt(text: string | null | undefined) {
    this.#reflect('alt', text);
  }

  /** Origins besides the scene's own that it may fetch from, with spaces between; or `*`. */
  get allowOrigins(): string {
    return this.getAttribute('allow-origins') ?? '';
  }
  set allowOrigins(origins: string | null | undefined) {
    this.#reflect('allow-origins', origins);
  }

  /** The user can move the camera. */
  get controls(): boolean {
    return this.hasAttribute('controls');
  }
  set controls(isOn: boolean | undefined) {
    this.toggleAttribute('controls', Boolean(isOn));
  }

  /** Animations play as soon as the scene is shown, unless the user prefers reduced motion. */
  get autoplay(): boolean {
    return this.hasAttribute('autoplay');
  }
  set autoplay(isOn: boolean | undefined) {
    this.toggleAttribute('autoplay', Boolean(isOn));
  }

  /** The scene's DataContext. The attribute holds JSON, or the URL of a JSON file. */
  get data(): unknown {
    return this.#data;
  }
  set data(data: unknown) {
    this.#data = data;
    if (this.#scene) this.#scene.data = data;
  }

  /** The functions that attributes such as `Click="save"` may call. A scene can call no others. */
  get handlers(): NamedHandlers | undefined {
    return this.#handlers;
  }
  set handlers(handlers: NamedHandlers | undefined) {
    this.#handlers = handlers;
    if (this.#scene) this.#scene.handlers = handlers;
  }

  /** Those for loading apply to the next scene. */
  get options(): ElementOptions {
    return this.#options;
  }
  set options(options: ElementOptions | undefined) {
    this.#options = options ?? {};
    if (this.#presenter) this.#presenter.options = this.#drawOptions;
  }

  /** Takes a Scene, an element such as a Viewport3D, or a visual, model or mesh. Changes to it show by themselves. */
  get scene(): Scene | null {
    return this.#scene;
  }
  set scene(source: Renderable | null | undefined) {
    const given: unknown = source;
    if (given && !(given instanceof Scene || given instanceof Changeable))
      throw new InputError(`${quote(given)} is not a scene`, {
        wayOut: 'Give a URL to src, and XAML to parse().',
      });
    this.#source.giveWay();
    this.#show(source instanceof Scene ? source : source ? new Scene(source) : null);
  }

  /** What draws the scene, while the element is in a document. */
  get presenter(): Presenter | undefined {
    return this.#presenter;
  }

  get paused(): boolean {
    return this.#presenter?.playState !== 'playing';
  }

  /** Runs the scene's clock. */
  play(): void {
    if (this.#presenter) this.#presenter.playState = 'playing';
  }

  pause(): void {
    if (this.#presenter) this.#presenter.playState = 'paused';
  }

  /** The scene as it is now, as an image file at the element's size in device pixels. */
  async toBlob(type?: string, quality?: number): Promise<Blob> {
    await this.#source.read;
    const presenter = this.#presenter;
    await presenter?.draw();
    const blob =
      presenter?.source &&
      (await new Promise<Blob | null>((resolve) => presenter.canvas.toBlob(resolve, type, quality)));
    if (blob) return blob;
    throw new InputError('this <viewport-3d> has no picture', {
      wayOut: 'Give it a scene, and a place and a size in the page.',
    });
  }

  connectedCallback(): void {
    this.#takeEarlyProperties();
    // A move within the page keeps everything.
    if (this.#presenter) return;
    const presenter = (this.#presenter = new Presenter(this.#drawOptions));
    presenter.canvas.part.add('canvas');
    presenter.canvas.role = 'img';
    presenter.addEventListener('error', (event) => {
      this.#fail((event as ErrorEvent).error as Error);
      presenter.addEventListener('draw', () => this.#message.replaceChildren(), { once: true });
    });
    this.#message.before(presenter.canvas);
    this.#input = new InputOnDemand(this, presenter, (error) => this.#fail(error));
    for (const name of ['alt', 'autoplay']) this.attributeChangedCallback(name);
    if (this.#scene) this.#show(this.#scene);
    this.#source.start();
  }

  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (this.isConnected || !this.#presenter) return;
      this.#source.stop();
      this.#input?.stop();
      this.#presenter.canvas.remove();
      this.#presenter.dispose();
      this.#presenter = this.#input = undefined;
    });
  }

  attributeChangedCallback(name: string): void {
    const presenter = this.#presenter;
    if (name === 'data') this.#source.updateData();
    if (!presenter) return;
    if (name === 'src') this.#source.reload();
    else if (name === 'allow-origins') this.#source.update();
    else if (name === 'alt') presenter.canvas.ariaLabel = this.getAttribute('alt');
    else if (name === 'controls') this.#input?.update();
    else if (name === 'backend') presenter.options = this.#drawOptions;
    else if (name === 'autoplay') {
      const plays = this.autoplay && !prefersReducedMotion();
      presenter.playState = plays ? 'playing' : 'waiting';
    }
  }

  get #drawOptions(): PresenterOptions {
    const backend = this.getAttribute('backend');
    return backend === 'cpu' || backend === 'gpu' ? { ...this.#options, backend } : this.#options;
  }

  #reflect(name: string, value: string | null | undefined): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, value);
  }

  /** What was set before the element was defined hides its accessors. */
  #takeEarlyProperties(): void {
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  #show(scene: Scene | null): void {
    this.#scene = scene;
    if (!this.#source.hasBadData) this.#message.replaceChildren();
    if (!scene) {
      this.#lastGood = null;
      this.#presenter?.clear();
      this.#input?.update();
      return;
    }
    if (this.#data !== undefined && scene.data !== this.#data) scene.data = this.#data;
    if (this.#handlers) scene.handlers = this.#handlers;
    this.#presenter?.show(scene).then(
      (isShown) => {
        if (!isShown) return;
        this.#lastGood = scene;
        this.#input?.update();
        this.dispatchEvent(new Event('load'));
      },
      (error: unknown) => {
        if (this.#scene === scene) this.#scene = this.#lastGood;
        this.#fail(error as Error);
      },
    );
  }

  #fail(error: Error): void {
    const { file: filename, line: lineno, column: colno } = (error as InputError).location ?? {};
    this.#message.textContent = error.message;
    this.dispatchEvent(new ErrorEvent('error', { error, message: error.message, filename, lineno, colno }));
  }
}
