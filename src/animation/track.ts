import { InputError } from '../diagnostics/input-error.js';
import type { Arithmetic } from './arithmetic.js';
import { Clock } from './clock.js';
import type { Playback } from './playback.js';

/** The clock of one animation, which can say what value that gives. */
export abstract class Track extends Clock {
  /** Set when it is put on a property. */
  playback: Playback | undefined = undefined;
  /** See `ActionContext.layer`. */
  layer = 0;
  /** The next on the same property, which starts from this one's value. */
  next: Track | undefined = undefined;
  /** In its playback's time, when it first has an effect. */
  firstBegin = this.begin;

  /** `origin` is the value that it takes over, and `base` the property's without any animation. */
  abstract valueFrom(origin: unknown, base: unknown): unknown;

  /** Throws unless the animation can start from, or lead to, a value that it found on the property. */
  protected checkUsable(value: unknown, arithmetic: Arithmetic, wayOut: string): void {
    if (arithmetic.isUsable(value)) return;
    const { typeName, location } = this.timeline;
    throw new InputError(`this ${typeName} needs the property's own value, which is ${String(value)}`, {
      location,
      wayOut: `${wayOut}, or give the property a value.`,
    });
  }
}
