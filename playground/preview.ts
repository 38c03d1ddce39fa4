import { withLinkedModels } from '../src/formats/linked-models.js';
import { check, type Finding, findingOf, overlayHook, type Probe, probe } from '../src/inspect/index.js';
import { groupWarnings } from '../src/inspect/check/group-findings.js';
import type { DrawOptions, LightingOptions } from '../src/pipeline/draw-options.js';
import type { Overlay } from '../src/pipeline/options.js';
import { layOutForLoading } from '../src/pipeline/window.js';
import { Viewport3DElement } from '../src/web/index.js';
import { WebCpuBackend } from '../src/web/platform/cpu.js';
import { readXaml } from '../src/xaml/read-xaml.js';
import type { Scene } from '../src/xaml/scene.js';
import { explainCodeError } from './documents/code.js';
import type { Draft } from './documents/draft.js';
import { byId, problemOf } from './page.js';

/** If a document takes longer than this to draw, it is redrawn only during a pause in typing. */
const SLOW_MILLISECONDS = 150;
const PAUSE_MILLISECONDS = 400;

/** Shows the latest XAML that could be drawn. Fires `change` when new XAML has been drawn or has failed. */
export class Preview extends EventTarget {
  readonly element = byId('picture', Viewport3DElement);
  /** For probes, checks and exports, which must not wait for the canvas. */
  readonly backend = new WebCpuBackend();
  /** What is on the canvas. */
  shown: { readonly draft: Draft; readonly text: string; readonly scene: Scene } | undefined;
  /** The error that keeps the newest XAML from being shown. */
  fault: Finding | undefined;
  private next: { draft: Draft; text: string; codeTime: number } | undefined;
  private isBusy = false;
  private slowDraft: Draft | undefined;
  private timer: number | undefined;

  constructor() {
    super();
    this.element.addEventListener('error', ({ error }) => this.settle(findingOf(problemOf(error))));
    // An exception in one of the application's handlers reaches only the window.
    const showIfInCode = (error: unknown) =>
      explainCodeError(error) !== error && this.settle(findingOf(problemOf(error)));
    addEventListener('error', ({ error }) => showIfInCode(error));
    addEventListener('unhandledrejection', ({ reason }) => showIfInCode(reason));
  }

  /** Moves to a time. The application's code cannot go back, so it is started again instead. */
  seek(seconds: number): void {
    if (!this.shown) return;
    const { draft, text, scene } = this.shown;
    if (scene.clock.dispatcher?.isStateful && seconds < scene.time) this.show(draft, text, seconds);
    else scene.seek(seconds);
  }

  /** Draws XAML. If several versions arrive while another is being drawn, only the last of them is drawn. */
  show(draft: Draft, text: string, codeTime = 0): void {
    const start = () => {
      this.next = { draft, text, codeTime };
      if (!this.isBusy) void this.drawPending();
    };
    clearTimeout(this.timer);
    if (draft === this.slowDraft) this.timer = window.setTimeout(start, PAUSE_MILLISECONDS);
    else start();
  }

  /** The preview always uses the CPU, so that its pixels are exactly those of `render` and of a probe. */
  configure(
    overlays: readonly Overlay[],
    transparency: Draft['transparency'],
    lighting: LightingOptions,
  ): void {
    this.element.options = {
      studio: this.element.options.studio,
      backend: 'cpu',
      background: 'White',
      transparency,
      ...lighting,
      onViewport: overlayHook(overlays),
    };
  }

  /** Stops the clock, but lets a storyboard play if a click in the scene begins one. */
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
    if (root === scene.root) return check(scene, this.backend, this.drawOptions);
    // The studio around the scene does not have the warnings from reading the files, such as a missing MTL.
    const findings = await check(root, this.backend, this.drawOptions);
    const isNew = ({ message }: Finding) => !findings.some((finding) => finding.message === message);
    return [...groupWarnings(scene.warnings).filter(isNew), ...findings];
  }

  /** The point is in CSS pixels. */
  async probe(x: number, y: number): Promise<Probe | undefined> {
    const root = this.element.presenter?.root;
    const pixel = [Math.floor(x * devicePixelRatio), Math.floor(y * devicePixelRatio)] as const;
    return root && (await probe(root, [pixel], this.backend, this.drawOptions))[0];
  }

  private get drawOptions(): DrawOptions {
    const { presenter, options } = this.element;
    const { width = 1, height = 1 } = presenter?.canvas ?? {};
    const scale = devicePixelRatio;
    const { transparency, environment, exposure, shading, castShadows } = options;
    const lighting = { environment, exposure, shading, castShadows };
    return { width: width / scale, height: height / scale, scale, transparency, ...lighting };
  }

  private async drawPending(): Promise<void> {
    this.isBusy = true;
    for (let next; (next = this.next);) {
      this.next = undefined;
      try {
        await this.draw(next.draft, next.text, next.codeTime);
        this.settle(undefined);
      } catch (error) {
        // Another document's picture would mislead.
        if (this.shown?.draft !== next.draft) [this.shown, this.element.scene] = [undefined, null];
        this.settle(findingOf(problemOf(error)));
      }
    }
    this.isBusy = false;
  }

  /** A new version of a document keeps its time, unless it has code, which starts again and runs to `codeTime`. */
  private async draw(draft: Draft, text: string, codeTime: number): Promise<void> {
    const { file, files, data, lenient, resources, time = 0 } = draft;
    const [startedAt, isFirst] = [performance.now(), this.shown?.draft !== draft];
    const code = await draft.importCode?.();
    const layOut = (root: object) =>
      layOutForLoading(root, [this.element.clientWidth, this.element.clientHeight]);
    files.dropped.beginLoad();
    const scene = await readXaml(
      text,
      withLinkedModels({ file, files, data, lenient, resources, code, layOut }),
    );
    scene.seek(code ? codeTime : this.shown?.draft === draft ? this.shown.scene.time : time);
    this.element.options = { ...this.element.options, studio: { cut: draft.cut, up: draft.up } };
    await this.present(scene);
    this.shown = { draft, text, scene };
    // The first picture also waits for code and fonts.
    this.slowDraft = !isFirst && performance.now() - startedAt > SLOW_MILLISECONDS ? draft : undefined;
  }

  /** Draws the scene at once, because a picture that is scrolled out of sight gets no animation frame. */
  private async present(scene: Scene): Promise<void> {
    const { element } = this;
    const settled = new AbortController();
    const outcome = new Promise((resolve, reject) => {
      element.addEventListener('load', resolve, settled);
      element.addEventListener('error', ({ error }) => reject(error as Error), settled);
    });
    element.scene = scene;
    await Promise.all([outcome, element.presenter?.draw()]).finally(() => settled.abort());
  }

  private settle(fault: Finding | undefined): void {
    this.fault = fault;
    this.dispatchEvent(new Event('change'));
  }
}
