import { InputError } from '../diagnostics/input-error.js';
import type { NamedHandlers } from '../properties/named-handlers.js';
import type { Scene } from '../xaml/scene.js';
import { InputOnDemand } from './input/on-demand.js';
import { load, loadData, type LoadOptions, parse } from './load.js';
import { Loadable } from './loadable.js';
import {
  attributeNameOf,
  type ElementOptions,
  OPTION_ATTRIBUTES,
  OPTION_NAMES,
  type OptionAttribute,
  type OptionName,
} from './option-attributes.js';
import { prepareBackend } from './platform/renderer.js';
import { Presenter } from './presenter.js';

const INLINE_SCENE = ':scope > script[type="application/xaml+xml"]';

const STYLE = `
:host{display:block;position:relative;width:100%;aspect-ratio:4/3;contain:content}
:host([hidden]){display:none}
canvas{position:absolute;inset:0}
@media print{canvas{object-fit:contain}}
pre{position:absolute;inset:auto 0 0;max-height:100%;box-sizing:border-box;margin:0;padding:.75em 1em;overflow:auto;
white-space:pre-wrap;overflow-wrap:anywhere;font:12px/1.4 ui-monospace,monospace;text-align:left;color:#fff;background:#8b1a1af0}
pre:empty{display:none}`;

/** A cache of the parsed STYLE. Unlike a style element, a constructed sheet passes any content security policy. */
let sheet: CSSStyleSheet | undefined;

/**
 * The state of one `<viewport-3d>`, which is kept here so that the DOM node shows only the public API.
 *
 * The scene, the data and each option attribute are Loadables. Each is loading, ready or failed, and the element's
 * status and error message are derived from those states. Removing the element from the page changes none of this
 * state: it only suspends the presenter.
 */
export class ElementController {
  readonly presenter = new Presenter();
  readonly input: InputOnDemand;
  readonly scene = this.loadable<Scene | null>(null, (scene) => this.show(scene));
  readonly data = this.loadable<unknown>(undefined, (data) => {
    if (this.scene.value) this.scene.value.data = data;
  });
  handlers: NamedHandlers | undefined;
  /** The module that was assigned to the `code` property. */
  code: object | undefined;
  /** The `options` property. Attributes take precedence over it. */
  options: ElementOptions = {};
  private readonly attributeOptions = new Map<OptionName, Loadable<unknown>>();
  /** Whether the scene comes from `src` or inline XAML, or was assigned to the `scene` property. */
  private origin: 'markup' | 'script' = 'markup';
  /** The `src` or inline XAML that has been acted on. It is undefined if the markup must be read again. */
  private handledMarkup: string | undefined = '';
  /** Why the latest picture of the shown scene failed. */
  private drawError: Error | undefined;
  private readonly message = document.createElement('pre');

  constructor(private readonly element: HTMLElement) {
    const { presenter, message } = this;
    presenter.suspend();
    presenter.addEventListener('error', (event) => {
      this.drawError = (event as ErrorEvent).error as Error;
      this.report(this.drawError);
    });
    presenter.addEventListener('draw', () => {
      this.drawError = undefined;
      this.updateMessage();
    });

    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
    const shadow = element.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [sheet];
    Object.assign(presenter.canvas, { part: 'canvas', role: 'img' });
    shadow.append(presenter.canvas, Object.assign(message, { part: 'error', role: 'alert' }));

    this.input = new InputOnDemand(element, presenter);
    new MutationObserver(() => {
      this.readMarkup();
      this.input.update();
    }).observe(element, { childList: true, characterData: true, subtree: true });
  }

  get error(): Error | undefined {
    return this.loadables.find(({ error }) => error)?.error ?? this.drawError;
  }

  get status(): 'empty' | 'loading' | 'ready' | 'failed' {
    const scene = this.scene.value;
    if (this.error) return 'failed';
    if (this.loadables.some(({ isLoading }) => isLoading)) return 'loading';
    return !scene ? 'empty' : scene === this.presenter.source ? 'ready' : 'loading';
  }

  connect(): void {
    const { presenter } = this;
    // An element that only moves within the page is never suspended.
    if (!presenter.isSuspended) return;
    presenter.resume();
    this.readMarkup();
    this.input.update();
    if (presenter.source === this.scene.value && !this.scene.isLoading) {
      const onDraw = () => presenter.source === shown && this.element.dispatchEvent(new Event('load'));
      const shown = presenter.source;
      presenter.addEventListener('draw', onDraw, { once: true });
    }
  }

  disconnect(): void {
    if (this.scene.isLoading) this.handledMarkup = undefined;
    this.scene.cancel();
    this.input.release();
    this.presenter.suspend();
  }

  /** Resolves when the scene, its data and its options have loaded or failed. */
  async settled(): Promise<void> {
    this.readMarkup();
    for (const loadable of this.loadables) await loadable.settled();
  }

  /** Shows a scene until the markup changes. Null withdraws such a scene, and goes back to the markup. */
  assignScene(scene: Scene | null): void {
    if (!scene && this.origin === 'markup') return;
    this.origin = scene ? 'script' : 'markup';
    this.handledMarkup = scene ? this.markup : undefined;
    this.scene.set(scene);
    this.readMarkup();
  }

  /** A string is JSON or the URL of a JSON file. Any other value is the data itself. */
  assignData(data: unknown): void {
    if (typeof data !== 'string') this.data.set(data);
    else if (data.trim() === '') this.data.set(null);
    else this.data.load((signal) => loadData(data, { ...this.allOptions, signal }));
  }

  assignHandlers(handlers: NamedHandlers | undefined): void {
    this.handlers = handlers;
    if (this.scene.value) this.scene.value.handlers = handlers;
  }

  assignCode(code: object | null): void {
    if (this.code === (code ?? undefined) && !this.element.hasAttribute('code')) return;
    this.code = code ?? undefined;
    this.element.removeAttribute('code');
    if (this.origin === 'markup') this.reloadMarkup();
  }

  assignOptions(options: ElementOptions): void {
    this.options = options;
    this.presenter.options = this.allOptions;
  }

  /** Reads an attribute of OPTION_ATTRIBUTES. */
  readOption(name: OptionName): void {
    const row = OPTION_ATTRIBUTES[name] as OptionAttribute;
    const attribute = attributeNameOf(name);
    const text = this.element.getAttribute(attribute);
    const option =
      this.attributeOptions.get(name) ??
      this.loadable<unknown>(undefined, () => (this.presenter.options = this.allOptions));
    this.attributeOptions.set(name, option);
    try {
      if ('isFlag' in row) option.set(text === null ? undefined : true);
      else if (!text) option.set(undefined);
      else if ('parse' in row) option.set(row.parse(text));
      else option.load((signal) => row.fetch(text, { ...this.allOptions, signal }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The error is reported in a microtask, so that a script that has just made the element can listen for it.
      option.load(() =>
        Promise.reject(new InputError(`the attribute ${attribute} is wrong: ${error.reason}`, error)),
      );
    }
    if (row.stage === 'load' && this.origin === 'markup') this.reloadMarkup();
  }

  /** Reads the markup even if it has not changed. As with an image, setting `src` again fetches the file again. */
  reloadMarkup(): void {
    this.handledMarkup = undefined;
    this.readMarkup();
  }

  private loadable<Value>(initial: Value, onValue: (value: Value) => void): Loadable<Value> {
    const onReady = (value: Value) => {
      this.updateMessage();
      onValue(value);
    };
    return new Loadable(initial, onReady, (error) => this.report(error));
  }

  private get loadables(): Pick<Loadable<unknown>, 'error' | 'isLoading' | 'settled'>[] {
    return [this.scene, this.data, ...this.attributeOptions.values()];
  }

  private get allOptions(): ElementOptions {
    const given = [
      ['code', this.code],
      ...OPTION_NAMES.map((name) => [name, this.attributeOptions.get(name)?.value]),
    ];
    const loop = this.element.hasAttribute('autoplay') || undefined;
    return {
      loop,
      ...this.options,
      ...(Object.fromEntries(given.filter(([, value]) => value !== undefined)) as ElementOptions),
    };
  }

  /** The `src` attribute, or else the inline XAML. */
  private get markup(): string {
    return this.element.getAttribute('src') || (this.element.querySelector(INLINE_SCENE)?.textContent ?? '');
  }

  private readMarkup(): void {
    const { markup } = this;
    if (this.presenter.isSuspended || markup === this.handledMarkup) return;
    this.handledMarkup = markup;
    if (markup) {
      this.origin = 'markup';
      this.scene.load((signal) => this.readScene(signal));
    } else if (this.origin === 'markup') this.scene.set(null);
  }

  private async readScene(signal: AbortSignal): Promise<Scene> {
    const { element } = this;
    // If this download fails, the first picture tries again and reports the error.
    prepareBackend(this.presenter.options.backend).catch(() => undefined);
    const src = element.getAttribute('src');
    // The HTML parser may not have reached the end of the inline XAML yet.
    if (!src && document.readyState === 'loading')
      await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
    for (const loadable of [this.data, ...this.attributeOptions.values()]) await loadable.settled();
    signal.throwIfAborted();
    const onProgress = (loaded: number, total: number) =>
      element.dispatchEvent(new ProgressEvent('progress', { loaded, total, lengthComputable: total > 0 }));
    const options: LoadOptions = { ...this.allOptions, data: this.data.value, signal, onProgress };
    if (element.clientWidth > 0)
      Object.assign(options, { size: [element.clientWidth, element.clientHeight] });
    return src ? load(src, options) : parse(this.markup, { ...options, file: '<script>' });
  }

  private show(scene: Scene | null): void {
    const { presenter } = this;
    if (!scene) {
      this.drawError = undefined;
      this.updateMessage();
      presenter.clear();
      this.input.update();
      return;
    }
    if (this.data.value !== undefined && scene.data !== this.data.value) scene.data = this.data.value;
    if (this.handlers) scene.handlers = this.handlers;
    presenter.show(scene).then(
      (isShown) => isShown && this.element.dispatchEvent(new Event('load')),
      (error: unknown) => {
        // The previous scene is still on the canvas.
        if (this.scene.value === scene) this.scene.value = (presenter.source as Scene | undefined) ?? null;
        if (!this.scene.isLoading) this.scene.fail(error as Error);
      },
    );
  }

  private report(error: Error): void {
    const { file: filename, line: lineno, column: colno } = (error as InputError).location ?? {};
    this.updateMessage();
    this.element.dispatchEvent(
      new ErrorEvent('error', { error, message: error.message, filename, lineno, colno }),
    );
  }

  private updateMessage(): void {
    const text = this.error?.message ?? '';
    if (this.message.textContent !== text) this.message.textContent = text;
  }
}
