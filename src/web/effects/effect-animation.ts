import { InputError } from '../../diagnostics/index.js';
import { clamp } from '../../math/scalars.js';
import { prefersReducedMotion } from '../reduced-motion.js';
import { type Act, Flight } from './flight.js';
import { nextFrame } from './next-frame.js';
import type { OverlayOptions } from './overlay.js';

export interface TimingOptions extends OverlayOptions {
  /** In milliseconds. */
  readonly duration?: number;
  /** From the share of the time gone to the progress, both from 0 to 1. */
  readonly easing?: (time: number) => number;
}

const inFlight = new WeakMap<Element, EffectAnimation>();

/** An effect under way, controlled like a Web Animation. It can be reversed after it has finished too. */
export class EffectAnimation {
  playState: AnimationPlayState = 'running';
  playbackRate = 1;
  /** Resolves when the overlay has taken the element's place, or the effect has ended without one. */
  ready: Promise<void> = Promise.resolve();
  /** Resolves at either end, and rejects with an AbortError on `cancel`. Playing again makes a new one. */
  finished!: Promise<this>;
  readonly #act: Act;
  readonly #options: TimingOptions;
  readonly #duration: number;
  #time: number;
  /** The end at which the page last rested. */
  #rest: 0 | 1;
  #flight: Flight | undefined;
  #outcome: { resolve: () => void; reject: (reason: unknown) => void } | undefined;
  #wake: (() => void) | undefined;

  /** `from` is the end at which it starts. */
  constructor(act: Act, options: TimingOptions & { duration: number }, from: 0 | 1 = 0) {
    if (!(options.duration >= 0 && options.duration < Infinity))
      throw new InputError('a duration must be a finite number of milliseconds from 0');
    this.#act = act;
    this.#options = options;
    this.#duration = options.duration;
    this.#rest = from;
    this.#time = from * options.duration;
    this.playbackRate = from ? -1 : 1;
    this.play();
  }

  /** The effect that has that element now, if any. */
  static on(element: Element): EffectAnimation | undefined {
    return inFlight.get(element);
  }

  /** In milliseconds. Setting it after the end pauses there. */
  get currentTime(): number {
    return this.#time;
  }

  set currentTime(time: number) {
    this.#time = clamp(time || 0, 0, this.#duration);
    if (this.#flight) this.#wake?.();
    else this.pause();
  }

  play(): void {
    this.#enter('running');
  }

  pause(): void {
    this.#enter('paused');
  }

  reverse(): void {
    this.playbackRate = -this.playbackRate;
    this.play();
  }

  finish(): void {
    this.#leave(this.playbackRate < 0 ? 0 : 1, 'finished')?.resolve();
  }

  /** Leaves the page as it was before this run. */
  cancel(): void {
    this.#leave(this.#rest, 'idle')?.reject(new DOMException('The effect was cancelled.', 'AbortError'));
  }

  #enter(state: 'running' | 'paused'): void {
    this.playState = state;
    this.#wake?.();
    if (this.#flight) return;
    for (const face of this.#act.faces) inFlight.get(face)?.finish();
    for (const face of this.#act.faces) inFlight.set(face, this);
    this.finished = new Promise(
      (resolve, reject) => (this.#outcome = { resolve: () => resolve(this), reject }),
    );
    this.finished.catch(() => undefined);
    const flight = (this.#flight = new Flight(this.#act, this.#options));
    const canMove = this.#duration > 0 && !prefersReducedMotion();
    const begun = canMove
      ? flight.begin(this.#rest, () => this.#progress)
      : Promise.reject(new Error('no motion'));
    // Whatever stops the picture, the page still gets to where it was going.
    const giveUp = (): void => {
      if (this.#flight === flight) this.finish();
    };
    this.ready = begun.then(() => void this.#run(flight).then(giveUp, giveUp), giveUp);
  }

  get #progress(): number {
    const share = this.#time / this.#duration;
    return this.#options.easing?.(share) ?? share;
  }

  async #run(flight: Flight): Promise<void> {
    for (let last = performance.now(); this.#flight === flight;) {
      const shown = this.#time;
      if (!(await flight.show(this.#progress))) return;
      if (this.playState === 'paused' && this.#time === shown) {
        await new Promise<void>((resolve) => (this.#wake = resolve));
        last = performance.now();
      }
      await nextFrame();
      const now = performance.now();
      if (this.playState === 'running' && this.#flight === flight) {
        this.#time = clamp(this.#time + (now - last) * this.playbackRate, 0, this.#duration);
        if (this.#time === (this.playbackRate < 0 ? 0 : this.#duration)) return;
      }
      last = now;
    }
  }

  #leave(
    end: 0 | 1,
    state: AnimationPlayState,
  ): { resolve: () => void; reject: (reason: unknown) => void } | undefined {
    const flight = this.#flight;
    if (!flight) return undefined;
    this.#flight = undefined;
    this.#wake?.();
    this.playState = state;
    this.#rest = end;
    this.#time = end * this.#duration;
    for (const face of this.#act.faces) inFlight.delete(face);
    this.#act.settle(end);
    flight.end();
    return this.#outcome;
  }
}
