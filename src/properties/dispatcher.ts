// An application's code runs on its scene's clock, never on the wall clock. CompositionTarget.Rendering is raised at
// every 60th of a second of scene time, and a timer ticks exactly when it is due. Moving the clock runs all the events
// on the way, in order. The state at a time is therefore the same in a picture, a film at any frame rate and a page.
import { InputError } from '../diagnostics/input-error.js';
import type { Changeable } from './changeable.js';
import { EventSource } from './event-source.js';
import {
  clockOf,
  currentDispatcher,
  type SceneClock,
  setCurrentDispatcher,
  TICKS_PER_SECOND,
  toTicks,
} from './scene-clock.js';

const FRAMES_PER_SECOND = 60;
/** The longest step that a clock with running code may take at once, in seconds. */
const MAX_SEEK_SECONDS = 6 * 3600;

const frameTime = (frame: number): number => toTicks(frame / FRAMES_PER_SECOND);

/** The arguments of `CompositionTarget.rendering`. */
export interface RenderingEventArgs {
  /** The scene's time in seconds. */
  readonly renderingTime: number;
}

/** Runs the timers, the Rendering event and the queued actions of one scene. */
export class Dispatcher {
  /** Raised 60 times for each second of scene time. `CompositionTarget.rendering` is this event. */
  readonly rendering = new EventSource<RenderingEventArgs>();
  /** The application's asynchronous handlers and files that a picture must wait for. */
  private readonly pending = new Set<Promise<unknown>>();
  /** @internal True if a handler waits for an animation to complete, which is then checked at every frame. */
  awaitsAnimations = false;
  /** @internal The router that last sent input to the scene, which `Keyboard` and `Mouse` read. */
  input: { focus(element: never): void } | undefined = undefined;
  /** @internal The element that code focused before the scene had any input. */
  initialFocus: object | undefined = undefined;
  /** The time in ticks at which each action is due. Actions that are due together run in the order of this map. */
  private readonly queue = new Map<() => void, number>();
  /** The queued actions that end a `Task.delay`. */
  private readonly delays = new Set<() => void>();
  /** Callbacks that wait for the next `Task.delay` to begin. */
  private readonly delayListeners: (() => void)[] = [];
  private readonly reference = new WeakRef(this);
  private clock: SceneClock | undefined = undefined;
  private nextFrame = 0;
  /** The time in ticks at which code last ran. The clock cannot go back before it. */
  private lastRun = -Infinity;

  /** @internal Use `Dispatcher.of`. */
  constructor() {
    this.rendering.onAdd = () => this.clock?.wake();
  }

  /** The dispatcher of the scene whose code is running, or else of the scene whose code ran last. */
  static get currentDispatcher(): Dispatcher {
    return currentDispatcher();
  }

  /** The dispatcher of a scene's root, which also becomes the current dispatcher. */
  static of(root: Changeable): Dispatcher {
    return (clockOf(root).dispatcher ?? new Dispatcher().attachTo(root)).makeCurrent();
  }

  /** The scene's time in seconds. */
  get time(): number {
    return this.clock?.time ?? 0;
  }

  /** Runs an action after the present handler, before the next picture. A priority is accepted and ignored. */
  beginInvoke(
    ...args: [action: () => unknown, priority?: string] | [priority: string, action: () => unknown]
  ): void {
    const action = typeof args[0] === 'function' ? args[0] : args[1];
    if (typeof action !== 'function') throw new InputError('beginInvoke() takes a function');
    this.schedule(() => this.waitFor(action()), 0);
  }

  /** Runs an action now, since there is only one thread. */
  invoke<Result>(action: () => Result): Result {
    this.makeCurrent();
    return action();
  }

  /** @internal */
  focus(element: object): void {
    if (this.input) this.input.focus(element as never);
    else this.initialFocus = element;
  }

  /** @internal */
  makeCurrent(): this {
    setCurrentDispatcher(this.reference);
    return this;
  }

  /** @internal */
  attachTo(root: Changeable): this {
    this.clock = clockOf(root);
    this.clock.dispatcher = this;
    return this;
  }

  /** @internal Makes pictures wait for a handler's result, if that is a promise. */
  waitFor(result: unknown): void {
    if (!(result instanceof Promise)) return;
    const tracked: Promise<unknown> = result.finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
  }

  /** @internal Resolves after that many seconds of scene time. */
  delay(seconds: number): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        this.delays.delete(end);
        resolve();
      };
      this.delays.add(end);
      this.schedule(end, seconds);
      for (const listener of this.delayListeners.splice(0)) listener();
    });
  }

  /** @internal Whether a handler waits for something other than the clock. Each delay accounts for one handler. */
  get isBusy(): boolean {
    return this.pending.size > this.delays.size;
  }

  /** @internal Resolves once every asynchronous handler has finished or is waiting for the clock. */
  async settled(): Promise<void> {
    while (this.isBusy)
      await Promise.race([
        ...this.pending,
        new Promise<void>((resolve) => this.delayListeners.push(resolve)),
      ]);
  }

  /**
   * @internal Moves the clock from event to event, up to a time in seconds. Code that awaits a delay can continue only
   * between two steps, so a single `seek` would run that code too late.
   */
  async stepUntil(seconds: number): Promise<void> {
    const end = toTicks(seconds);
    this.checkReachable(end);
    await this.settled();
    for (let due; (due = this.nextEvent().due) <= end;) {
      const endsDelay = [...this.delays].some((action) => this.queue.get(action) === due);
      this.clock?.seek(due / TICKS_PER_SECOND);
      if (endsDelay) {
        // The continuations have all run by the next task. An exception in one of them is passed on.
        const nextTask = new Promise((resolve) => setTimeout(resolve));
        await Promise.race([nextTask, Promise.all([nextTask, ...this.pending])]);
      }
      if (this.isBusy) await this.settled();
    }
  }

  /** @internal Runs `action` once, after `delay` seconds. Scheduling the same action again moves it. */
  schedule(action: () => void, delay: number): void {
    this.queue.delete(action);
    this.queue.set(action, toTicks(this.time) + toTicks(delay));
    this.clock?.wake();
  }

  /** @internal */
  cancel(action: () => void): void {
    this.queue.delete(action);
  }

  /** @internal Whether any code is waiting for a later time. */
  get hasWork(): boolean {
    return this.queue.size > 0 || this.needsFrames;
  }

  /** @internal Whether the scene's state depends on how far its code has run. */
  get isStateful(): boolean {
    return this.hasWork || this.lastRun > 0;
  }

  /** @internal Runs everything that is due up to a time in ticks. `moveClock` brings the animations to each event. */
  runUntil(end: number, moveClock: (ticks: number) => void): void {
    this.checkReachable(end);
    for (;;) {
      const { due, frame, action } = this.nextEvent();
      if (due > end) return;
      this.makeCurrent();
      moveClock((this.lastRun = due));
      if (frame !== undefined) {
        this.nextFrame = frame + 1;
        this.rendering.raise(this, { renderingTime: frame / FRAMES_PER_SECOND });
      } else if (action && this.queue.get(action) === due) {
        this.queue.delete(action);
        action();
      }
    }
  }

  /** The next frame or queued action, and its time in ticks, which is Infinity if there is none. */
  private nextEvent(): { due: number; frame?: number; action?: () => void } {
    const now = toTicks(this.time);
    const frame = Math.max(this.nextFrame, Math.ceil(((now - 0.5) * FRAMES_PER_SECOND) / TICKS_PER_SECOND));
    let [action, due]: [(() => void) | undefined, number] = [undefined, Infinity];
    for (const entry of this.queue) if (entry[1] < due) [action, due] = entry;
    return this.needsFrames && frameTime(frame) < due ? { due: frameTime(frame), frame } : { due, action };
  }

  private get needsFrames(): boolean {
    return this.rendering.hasHandlers || (this.awaitsAnimations && this.time < (this.clock?.end ?? 0));
  }

  private checkReachable(end: number): void {
    const seconds = end / TICKS_PER_SECOND;
    if (end < this.lastRun) {
      const reached = Number((this.lastRun / TICKS_PER_SECOND).toFixed(3));
      throw new InputError(
        `the application's code has run to ${reached} s, and cannot go back to ${seconds} s`,
        {
          wayOut: 'Ask for times in rising order, or load the scene again.',
        },
      );
    }
    if (this.hasWork && seconds - this.time > MAX_SEEK_SECONDS) {
      throw new InputError(`the application's code would have to run for ${seconds} s of scene time`, {
        wayOut: `Move at most ${MAX_SEEK_SECONDS} s at once.`,
      });
    }
  }
}
