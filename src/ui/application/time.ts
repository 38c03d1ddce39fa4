// WPF's ways to run code as time passes. They all follow the scene's clock: see properties/dispatcher.ts.
import { TimeSpan } from '../../animation/times.js';
import { InputError, quote } from '../../diagnostics/input-error.js';
import { Dispatcher, type RenderingEventArgs } from '../../properties/dispatcher.js';
import { EventSource } from '../../properties/event-source.js';

/** The interval that stands in for 0, which in WPF means "whenever there is time". */
const ONE_FRAME = 1 / 60;
const MIN_INTERVAL = 0.001;

/**
 * Holds the event that is raised before each frame.
 * In a window's code, write `CompositionTarget.rendering.add((sender, e) => this.step(e.renderingTime))`.
 */
export const CompositionTarget = {
  /** Raised at time 0, and then 60 times for each second of the current scene's time. */
  get rendering(): EventSource<RenderingEventArgs> {
    return Dispatcher.currentDispatcher.rendering;
  },
};

/**
 * Waits in scene time.
 * In a window's code, write `await Task.delay(100)`.
 */
export const Task = {
  /** As in .NET, a number is milliseconds. The shortest delay is 1 ms. */
  delay(time: number | TimeSpan): Promise<void> {
    const seconds = time instanceof TimeSpan ? time.totalSeconds : time / 1000;
    if (!(Number.isFinite(seconds) && seconds >= 0))
      throw new InputError(`${quote(time)} is not a delay`, { wayOut: 'Give a number of milliseconds.' });
    return Dispatcher.currentDispatcher.delay(Math.max(seconds, MIN_INTERVAL));
  },
};

/**
 * Raises `tick` at an interval of scene time.
 * In a window's code, add a handler with `timer.tick.add(this.onTick, this)`, and call `timer.start()`.
 */
export class DispatcherTimer {
  readonly tick = new EventSource<object, DispatcherTimer>();
  /** Any value that the application wants to keep with the timer. */
  tag: unknown = null;
  private seconds = 0;
  private dispatcher: Dispatcher | undefined;
  private isStarted = false;

  constructor(options: DispatcherTimerOptions = {}) {
    const { interval = 0, isEnabled = false, dispatcher, ...unknown } = options;
    if (typeof options !== 'object' || Object.keys(unknown).length > 0)
      throw new InputError('new DispatcherTimer() takes one object with interval, isEnabled or dispatcher');
    this.dispatcher = dispatcher;
    this.interval = interval;
    this.isEnabled = isEnabled;
  }

  /** The seconds between ticks. Setting this restarts a running timer. */
  get interval(): number {
    return this.seconds;
  }

  set interval(interval: number | TimeSpan) {
    const seconds = interval instanceof TimeSpan ? interval.totalSeconds : interval;
    if (!(Number.isFinite(seconds) && seconds >= 0))
      throw new InputError(`${quote(seconds)} is not an interval`, { wayOut: 'Give a number of seconds.' });
    this.seconds = seconds;
    if (this.isStarted) this.scheduleTick();
  }

  get isEnabled(): boolean {
    return this.isStarted;
  }

  set isEnabled(isEnabled: boolean) {
    if (isEnabled) this.start();
    else this.stop();
  }

  start(): void {
    if (!this.isStarted) this.scheduleTick();
    this.isStarted = true;
  }

  stop(): void {
    this.isStarted = false;
    this.dispatcher?.cancel(this.raiseTick);
  }

  private scheduleTick(): void {
    this.dispatcher ??= Dispatcher.currentDispatcher;
    this.dispatcher.schedule(this.raiseTick, Math.max(this.seconds || ONE_FRAME, MIN_INTERVAL));
  }

  private readonly raiseTick = (): void => {
    this.scheduleTick();
    this.tick.raise(this, {});
  };
}

/** The options of `new DispatcherTimer`. */
export interface DispatcherTimerOptions {
  /** The seconds between ticks. The default, 0, ticks once a frame. */
  readonly interval?: number | TimeSpan;
  readonly isEnabled?: boolean;
  /** The default is the dispatcher that is current when the timer first starts. */
  readonly dispatcher?: Dispatcher;
}

/** Measures scene time, so that code which moves things by the elapsed time does the same on every run. */
export class Stopwatch {
  private dispatcher: Dispatcher | undefined = undefined;
  private startedAt: number | undefined = undefined;
  /** The seconds measured before the latest start. */
  private earlier = 0;

  static startNew(): Stopwatch {
    const stopwatch = new Stopwatch();
    stopwatch.start();
    return stopwatch;
  }

  /** The measured time in seconds. */
  get elapsed(): number {
    return this.earlier + (this.startedAt === undefined ? 0 : this.now - this.startedAt);
  }

  /** The measured time in whole milliseconds. */
  get elapsedMilliseconds(): number {
    return Math.floor(this.elapsed * 1000 + 1e-6);
  }

  get isRunning(): boolean {
    return this.startedAt !== undefined;
  }

  start(): void {
    this.startedAt ??= this.now;
  }

  stop(): void {
    [this.earlier, this.startedAt] = [this.elapsed, undefined];
  }

  reset(): void {
    [this.earlier, this.startedAt] = [0, undefined];
  }

  restart(): void {
    this.reset();
    this.start();
  }

  private get now(): number {
    return (this.dispatcher ??= Dispatcher.currentDispatcher).time;
  }
}
