import { InputError, quote } from '../diagnostics/input-error.js';
import type { Renderable } from '../pipeline/renderable.js';
import { Changeable } from '../properties/changeable.js';
import type { NamedHandlers } from '../properties/named-handlers.js';
import { Scene } from '../xaml/scene.js';
import { ElementController } from './element-controller.js';
import {
  attributeNameOf,
  type ElementOptions,
  OPTION_ATTRIBUTES,
  OPTION_NAMES,
  type OptionProperties,
} from './option-attributes.js';
import type { Presenter } from './presenter.js';
import { prefersReducedMotion } from './reduced-motion.js';

/** The element's properties that reflect its attributes. */
export interface ReflectedProperties extends Omit<OptionProperties, 'code'> {
  /** The application's code: the URL of a JavaScript module, or the imported module itself. */
  code: string | object;
  /** The URL of a XAML or model file. */
  src: string;
  /** What the picture shows, for those who cannot see it. */
  alt: string;
  /** Animations play as soon as the scene is shown, unless the user prefers reduced motion. */
  autoplay: boolean;
  /** The user can move the camera. */
  controls: boolean;
}

const FLAGS = ['autoplay', 'controls', ...OPTION_NAMES.filter((name) => 'isFlag' in OPTION_ATTRIBUTES[name])];
const REFLECTED = [...OPTION_NAMES, 'autoplay', 'controls', 'alt', 'src'];

const controller = Symbol('controller');

// A server has no HTMLElement, and must still be able to import this file.
const Base = (typeof HTMLElement === 'undefined' ? Object : HTMLElement) as new () => HTMLElement &
  ReflectedProperties;

/**
 * `<viewport-3d>`: a scene from `src`, from a `<script type="application/xaml+xml">` inside it, or from `scene`.
 * It fires `load` when the first picture is drawn, `progress` while files arrive, and `error`.
 */
export class Viewport3DElement extends Base {
  static readonly observedAttributes = [...REFLECTED.map(attributeNameOf), 'data'];

  static {
    for (const name of REFLECTED) {
      const [attribute, isFlag] = [attributeNameOf(name), FLAGS.includes(name)];
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: Viewport3DElement) {
          if (name === 'code' && !this.hasAttribute(name)) return this[controller].code ?? '';
          return isFlag ? this.hasAttribute(attribute) : (this.getAttribute(attribute) ?? '');
        },
        set(this: Viewport3DElement, value: string | boolean | object | null | undefined) {
          if (typeof value === 'object' && name === 'code') this[controller].assignCode(value);
          else if (isFlag) this.toggleAttribute(attribute, Boolean(value));
          else if (value === null || value === undefined) this.removeAttribute(attribute);
          else this.setAttribute(attribute, value as string);
        },
      });
    }
  }

  /** @internal */
  private readonly [controller] = new ElementController(this);

  /** The scene's DataContext. A string, here or in the attribute, is JSON or the URL of a JSON file. */
  get data(): unknown {
    return this[controller].data.value;
  }
  set data(data: unknown) {
    this[controller].assignData(data);
  }

  /** The functions that attributes such as `Click="save"` may call. A scene can call no others. */
  get handlers(): NamedHandlers | undefined {
    return this[controller].handlers;
  }
  set handlers(handlers: NamedHandlers | undefined) {
    this[controller].assignHandlers(handlers);
  }

  /** The options of `load` and of `Presenter`. The options of `load` apply to the next scene that is read. */
  get options(): ElementOptions {
    return this[controller].options;
  }
  set options(options: ElementOptions | undefined) {
    this[controller].assignOptions(options ?? {});
  }

  /**
   * The scene that is shown. You can assign a Scene, an element such as a Viewport3D, or a visual, model or mesh.
   * Assigning null goes back to `src` or to the inline XAML. Changes to the scene are shown automatically.
   */
  get scene(): Scene | null {
    return this[controller].scene.value;
  }
  set scene(source: Renderable | null | undefined) {
    const given: unknown = source;
    if (given && !(given instanceof Scene || given instanceof Changeable))
      throw new InputError(`${quote(given)} is not a scene`, {
        wayOut: 'Give a URL to src, and XAML to parse().',
      });
    this[controller].assignScene(source instanceof Scene ? source : source ? new Scene(source) : null);
  }

  /** 'loading' lasts until the scene's first picture is drawn. 'failed' lasts until the cause is corrected. */
  get status(): 'empty' | 'loading' | 'ready' | 'failed' {
    return this[controller].status;
  }

  /** The error that the element shows, or null. */
  get error(): Error | null {
    return this[controller].error ?? null;
  }

  /** The object that draws the scene, while the element is in a document. */
  get presenter(): Presenter | undefined {
    const { presenter } = this[controller];
    return presenter.isSuspended ? undefined : presenter;
  }

  get paused(): boolean {
    return this[controller].presenter.playState !== 'playing';
  }

  /** Runs the scene's clock. */
  play(): void {
    this[controller].presenter.playState = 'playing';
  }

  /** Stops the scene's clock. */
  pause(): void {
    this[controller].presenter.playState = 'paused';
  }

  /** The scene as it is now, as an image file at the element's size in device pixels. */
  async toBlob(type?: string, quality?: number): Promise<Blob> {
    await this[controller].settled();
    const { presenter } = this;
    await presenter?.draw();
    const blob =
      presenter?.source &&
      (await new Promise<Blob | null>((resolve) => presenter.canvas.toBlob(resolve, type, quality)));
    if (blob) return blob;
    throw new InputError('this <viewport-3d> has no picture', {
      wayOut: this.error?.message ?? 'Give it a scene, and a place and a size in the page.',
    });
  }

  connectedCallback(): void {
    // A property that was assigned before the element was defined hides the accessor, so it is assigned again.
    for (const name of ['options', 'data', 'handlers', ...REFLECTED, 'scene']) {
      if (!Object.hasOwn(this, name)) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this[controller].connect();
  }

  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (!this.isConnected) this[controller].disconnect();
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const { presenter, input } = this[controller];
    const option = OPTION_NAMES.find((option) => attributeNameOf(option) === name);
    if (name === 'src') this[controller].reloadMarkup();
    else if (name === 'data') this[controller].assignData(value);
    else if (option && (value !== before || this.error)) this[controller].readOption(option);
    else if (name === 'alt') presenter.canvas.ariaLabel = value;
    else if (name === 'controls') input.update();
    else if (name === 'autoplay') {
      presenter.playState = this.autoplay && !prefersReducedMotion() ? 'playing' : 'waiting';
      // With autoplay, a glTF model's animation repeats by default.
      this[controller].readOption('loop');
    }
  }
}
