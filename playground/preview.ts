import { withLinkedModels } from '../src/formats/linked-models.js';
import { check, type Finding, findingOf, overlayHook, type Probe, probe } from '../src/inspect/index.js';
import type { DrawOptions } from '../src/pipeline/draw-options.js';
import type { Overlay } from '../src/pipeline/options.js';
import { Viewport3DElement } from '../src/web/index.js';
import { WebCpuBackend } from '../src/web/platform/cpu.js';
import { readXaml } from '../src/xaml/read-xaml.js';
import type { Scene } from '../src/xaml/scene.js';
import type { Draft } from './documents/draft.js';
import { byId, problemOf } from './page.js';

/** A text that takes longer than this to draw would make typing stutter, so it waits for a pause. */
const SLOW_MILLISECONDS = 150;
const PAUSE_MILLISECONDS = 400;

/** The picture of the last text that could be drawn. It fires `change` when a text has been drawn or refused. */
export class Preview extends EventTarget {
  readonly element = byId('picture', Viewport3DElement);
  /** For probes, checks and exports, which must not wait for the canvas. */
  readonly backend = new WebCpuBackend();
  /** What is on the canvas. */
  shown: { readonly draft: Draft; readonly text: string; readonly scene: Scene } | undefined;
  /** Why the newest text is not. */
  fault: Finding | undefined;
  #next: { draft: Draft; text: string } | undefined;
  #isBusy = false;
  #slowDraft: Draft | undefined;
  #timer: number | undefined;

  constructor() {
    super();
    this.element.addEventListener('error', ({ error }) => this.#settle(findingOf(problemOf(error))));
  }

  /** Of the texts given while one is being drawn, only the last is. */
  show(draft: Draft, text: string): void {
    const start = () => {
      this.#next = { draft, text };
      if (!this.#isBusy) void this.#catchUp();
    };
    clearTimeout(this.#timer);
    if (draft === this.#slowDraft) this.#timer = window.setTimeout(start, PAUSE_MILLISECONDS);
    else start();
  }

  /** On the CPU, so that the picture has the bytes of `render`, and a probe those of the picture. */
  configure(overlays: readonly Overlay[], transparency: Draft['transparency']): void {
    this.element.options = {
      backend: 'cpu',
      background: 'White',
      transparency,
      onViewport: overlayHook(overlays),
    };
  }

  /** A storyboard that a click in the scene begins still plays. */
  pause(): void {
    const { presenter } = this.element;
    if (presenter?.playState !== 'playing') return;
    presenter.playState = 'waiting';
    presenter.invalidate();
  }

  async check(): Promise<Finding[]> {
    const root = this.element.presenter?.root;
    if (this.fault || !root || !this.shown) return this.fault ? [this.fault] : [];
    const { scene } = this.shown;
    return check(root === scene.root ? scene : root, this.backend, this.#drawOptions);
  }

  /** The point is in CSS pixels. */
  async probe(x: number, y: number): Promise<Probe | undefined> {
    const root = this.element.presenter?.root;
    const pixel = [Math.floor(x * devicePixelRatio), Math.floor(y * devicePixelRatio)] as const;
    return root && (await probe(root, [pixel], this.backend, this.#drawOptions))[0];
  }

  get #drawOptions(): DrawOptions {
    const { presenter, options } = this.element;
    const { width = 1, height = 1 } = presenter?.canvas ?? {};
    const scale = devicePixelRatio;
    return { width: width / scale, height: height / scale, scale, transparency: options.transparency };
  }

  async #catchUp(): Promise<void> {
    this.#isBusy = true;
    for (let next; (next = this.#next);) {
      this.#next = undefined;
      try {
        await this.#draw(next.draft, next.text);
        this.#settle(undefined);
      } catch (error) {
        // Another document's picture would mislead.
        if (this.shown?.draft !== next.draft) [this.shown, this.element.scene] = [undefined, null];
        this.#settle(findingOf(problemOf(error)));
      }
    }
    this.#isBusy = false;
  }

  async #draw(draft: Draft, text: string): Promise<void> {
    const { file, files, data, lenient, resources, time = 0 } = draft;
    const [startedAt, isFirst] = [performance.now(), this.shown?.draft !== draft];
    const scene = await readXaml(text, withLinkedModels({ file, files, data, lenient, resources }));
    scene.seek(this.shown?.draft === draft ? this.shown.scene.time : time);
    await this.#present(scene);
    this.shown = { draft, text, scene };
    // The first picture also waits for code and fonts.
    this.#slowDraft = !isFirst && performance.now() - startedAt > SLOW_MILLISECONDS ? draft : undefined;
  }

  /** Does not wait for the next frame, which never comes while the picture is scrolled out of sight. */
  async #present(scene: Scene): Promise<void> {
    const { element } = this;
    const settled = new AbortController();
    const outcome = new Promise((resolve, reject) => {
      element.addEventListener('load', resolve, settled);
      element.addEventListener('error', ({ error }) => reject(error as Error), settled);
    });
    element.scene = scene;
    await Promise.all([outcome, element.presenter?.draw()]).finally(() => settled.abort());
  }

  #settle(fault: Finding | undefined): void {
    this.fault = fault;
    this.dispatchEvent(new Event('change'));
  }
}
