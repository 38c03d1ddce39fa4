import { InputError } from '../../diagnostics/index.js';
import { clamp } from '../../math/scalars.js';
import { prefersReducedMotion } from '../reduced-motion.js';
import { type EffectDefinition, SnapshotOverlay } from './snapshot-overlay.js';
import { nextFrame, withoutTransitions } from './dom.js';
import type { OverlayOptions } from './overlay.js';

export interface TimingOptions extends OverlayOptions {
  /** In milliseconds. */
  readonly duration?: number;
  /** Maps the share of the duration that has passed to the progress. Both run from 0 to 1. */
  readonly easing?: (time: number) => number;
}

const runningEffects = new WeakMap<Element, EffectAnimation>();

/** A running effect, which is controlled like a Web Animation. It can be reversed even after it has finished. */
export class EffectAnimation {
  playState: AnimationPlayState = 'running';
  playbackRate = 1;
  /** Resolves when the overlay has taken the element's place, or the effect has ended without one. */
  ready: Promise<void> = Promise.resolve();
  /** Resolves at either end, and rejects with an AbortError on `cancel`. Playing again makes a new one. */
  finished!: Promise<this>;
  private readonly effect: EffectDefinition;
  private readonly options: TimingOptions;
  private readonly duration: number;
  private time: number;
  /** The progress at which this run began, and to which `cancel` returns. */
  private restingEnd: 0 | 1;
  private overlay: SnapshotOverlay | undefined;
  private outcome: { resolve: () => void; reject: (reason: unknown) => void } | undefined;
  private resume: (() => void) | undefined;

  /** `from` is the progress at which the effect starts. */
  constructor(effect: EffectDefinition, options: TimingOptions & { duration: number }, from: 0 | 1 = 0) {
    if (!(options.duration >= 0 && options.duration < Infinity))
      throw new InputError('a duration must be a finite number of milliseconds from 0');
    this.effect = effect;
    this.options = options;
    this.duration = options.duration;
    this.restingEnd = from;
    this.time = from * options.duration;
    this.playbackRate = from ? -1 : 1;
    this.play();
  }

  /** The effect that is running on an element, if any. */
  static on(element: Element): EffectAnimation | undefined {
    return runningEffects.get(element);
  }

  /** In milliseconds. Setting the time of a finished effect pauses the effect at that time. */
  get currentTime(): number {
    return this.time;
  }

  set currentTime(time: number) {
    this.time = clamp(time || 0, 0, this.duration);
    if (this.overlay) this.resume?.();
    else this.pause();
  }

  play(): void {
    this.start('running');
  }

  pause(): void {
    this.start('paused');
  }

  reverse(): void {
    this.playbackRate = -this.playbackRate;
    this.play();
  }

  finish(): void {
    this.stopAt(this.playbackRate < 0 ? 0 : 1, 'finished')?.resolve();
  }

  /** Leaves the page as it was before this run. */
  cancel(): void {
    this.stopAt(this.restingEnd, 'idle')?.reject(new DOMException('The effect was cancelled.', 'AbortError'));
  }

  private start(state: 'running' | 'paused'): void {
    this.playState = state;
    this.resume?.();
    if (this.overlay) return;
    for (const face of this.effect.faces) runningEffects.get(face)?.finish();
    for (const face of this.effect.faces) runningEffects.set(face, this);
    this.finished = new Promise(
      (resolve, reject) => (this.outcome = { resolve: () => resolve(this), reject }),
    );
    this.finished.catch(() => undefined);
    const overlay = (this.overlay = new SnapshotOverlay(this.effect, this.options));
    const canMove = this.duration > 0 && !prefersReducedMotion();
    const begun = canMove
      ? overlay.begin(this.restingEnd, () => this.progress)
      : Promise.reject(new Error('no motion'));
    // If the effect cannot be drawn, the page must still reach its final state.
    const finish = (): void => {
      if (this.overlay === overlay) this.finish();
    };
    this.ready = begun.then(() => void this.run(overlay).then(finish, finish), finish);
  }

  private get progress(): number {
    const share = this.time / this.duration;
    return this.options.easing?.(share) ?? share;
  }

  private async run(overlay: SnapshotOverlay): Promise<void> {
    for (let last = performance.now(); this.overlay === overlay;) {
      const shown = this.time;
      await overlay.show(this.progress);
      if (this.playState === 'paused' && this.time === shown) {
        await this.untilChanged();
        last = performance.now();
      }
      await nextFrame();
      const now = performance.now();
      if (this.playState === 'running' && this.overlay === overlay) {
        this.time = clamp(this.time + (now - last) * this.playbackRate, 0, this.duration);
        if (this.time === (this.playbackRate < 0 ? 0 : this.duration)) return;
      }
      last = now;
    }
  }

  /** Waits while the effect is paused, until it is controlled again or the page scrolls or is resized. */
  private async untilChanged(): Promise<void> {
    const listening = new AbortController();
    await new Promise<void>((resolve) => {
      this.resume = resolve;
      for (const type of ['scroll', 'resize'])
        addEventListener(type, () => resolve(), { capture: true, signal: listening.signal });
    });
    listening.abort();
  }

  private stopAt(
    end: 0 | 1,
    state: AnimationPlayState,
  ): { resolve: () => void; reject: (reason: unknown) => void } | undefined {
    const overlay = this.overlay;
    if (!overlay) return undefined;
    this.overlay = undefined;
    this.resume?.();
    this.playState = state;
    this.restingEnd = end;
    this.time = end * this.duration;
    for (const face of this.effect.faces) runningEffects.delete(face);
    overlay.end();
    withoutTransitions(this.effect.faces, () => this.effect.settle(end));
    return this.outcome;
  }
}
