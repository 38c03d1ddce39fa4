import { InputError, quote } from '../diagnostics/input-error.js';
import { TICKS_PER_SECOND, toTicks } from '../properties/scene-clock.js';
import { double, notA } from '../properties/value-types.js';

/** A number is seconds. Text is .NET's [-][days.]hours:minutes[:seconds], in which a bare "2" is two days. */
export type TimeSpanLike = TimeSpan | number | string;
export type DurationLike = Duration | TimeSpanLike;
export type KeyTimeLike = KeyTime | TimeSpanLike;
/** A number is a count, as is text such as "2.5x". */
export type RepeatBehaviorLike = RepeatBehavior | TimeSpanLike;

const DAYS = /^(-?)(\d+)$/;
const CLOCK = /^(-?)(?:(\d+)\.)?(\d+):(\d+)(?::(?=.)(\d*)(\.\d{1,7})?)?$/;
const DAYS_AND_CLOCK = /^(-?)(\d+):(\d+):(\d+):(\d+)(\.\d{1,7})?$/;
const MAX_DAYS = 10_675_199;

function totalSeconds(days: number, hours: number, minutes: number, seconds: number): number {
  return ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
}

function parseSeconds(text: string): number | undefined {
  const match = DAYS.exec(text) ?? CLOCK.exec(text) ?? DAYS_AND_CLOCK.exec(text);
  if (!match) return undefined;
  const parts = [2, 3, 4, 5, 6].map((group) => Number(match[group] || 0));
  // .NET takes "24:00:00" for days, hours and minutes.
  if (parts[1] > 23 && /^-?\d+:\d+:\d+$/.test(text)) parts.push(parts.shift() ?? 0);
  const [days, hours, minutes, seconds, fraction] = parts;
  if (days > MAX_DAYS || hours > 23 || minutes > 59 || seconds > 59) return undefined;
  return (match[1] ? -1 : 1) * (totalSeconds(days, hours, minutes, seconds) + fraction);
}

function readSpan(input: unknown, typeName: string, alternatives = ''): TimeSpan {
  if (input instanceof TimeSpan) return input;
  const seconds = typeof input === 'string' ? parseSeconds(input.trim()) : input;
  if (typeof seconds === 'number' && Number.isFinite(seconds)) return TimeSpan.fromSeconds(seconds);
  const wayOut = `Write hours:minutes:seconds, such as 0:0:1.5 or 0:1:30${alternatives}.`;
  throw notA(typeName, input, wayOut);
}

function readLength(input: unknown, typeName: string, alternatives: string): TimeSpan {
  const span = readSpan(input, typeName, `, or ${alternatives}`);
  if (span.ticks >= 0) return span;
  throw new InputError(`a ${typeName} cannot be negative, as ${quote(input)} is`, {
    wayOut: 'Give a time of 0 or more.',
  });
}

function textOf(input: unknown): string {
  return typeof input === 'string' ? input.trim() : '';
}

/** A length of time, in ticks of 100 ns. */
export class TimeSpan {
  static readonly typeName = 'TimeSpan';
  static readonly zero = new TimeSpan(0);

  readonly ticks: number;

  /** As in .NET: ticks; or hours, minutes and seconds; or days, hours, minutes, seconds and milliseconds. */
  constructor(...parts: [ticks: number] | [number, number, number, number?, number?]) {
    const [days = 0, hours = 0, minutes = 0, seconds = 0, milliseconds = 0] =
      parts.length === 3 ? [0, ...parts] : parts;
    this.ticks =
      parts.length === 1 ? days : toTicks(totalSeconds(days, hours, minutes, seconds + milliseconds / 1000));
    Object.freeze(this);
  }

  static from(input: TimeSpanLike): TimeSpan {
    return readSpan(input, TimeSpan.typeName);
  }

  static fromSeconds(seconds: number): TimeSpan {
    return new TimeSpan(toTicks(seconds));
  }

  static fromMinutes(minutes: number): TimeSpan {
    return TimeSpan.fromSeconds(60 * minutes);
  }

  static fromMilliseconds(milliseconds: number): TimeSpan {
    return TimeSpan.fromSeconds(milliseconds / 1000);
  }

  get totalSeconds(): number {
    return this.ticks / TICKS_PER_SECOND;
  }

  /** Returns the value as XAML writes it. */
  toString(): string {
    const minute = 60 * TICKS_PER_SECOND;
    const ticks = Math.abs(this.ticks);
    const minutes = Math.floor(ticks / minute);
    const days = Math.floor(minutes / 1440);
    const seconds = ((ticks % minute) / TICKS_PER_SECOND).toFixed(7).replace(/\.?0*$/, '');
    const clock = `${Math.floor(minutes / 60) % 24}:${minutes % 60}:${seconds}`;
    return `${this.ticks < 0 ? '-' : ''}${days ? `${days}.` : ''}${clock}`;
  }
}

/** How long one pass of a timeline takes. */
export class Duration {
  static readonly typeName = 'Duration';
  static readonly automatic = new Duration('Automatic');
  static readonly forever = new Duration('Forever');

  readonly value: TimeSpan | 'Automatic' | 'Forever';

  constructor(value: TimeSpanLike) {
    const isWord = value === 'Automatic' || value === 'Forever';
    this.value = isWord ? value : readLength(value, Duration.typeName, 'Automatic or Forever');
    Object.freeze(this);
  }

  static from(input: DurationLike): Duration {
    if (input instanceof Duration) return input;
    if (textOf(input) === 'Automatic') return Duration.automatic;
    if (textOf(input) === 'Forever' || input === Infinity) return Duration.forever;
    return new Duration(input);
  }

  toString(): string {
    return String(this.value);
  }
}

/** How often a timeline plays, or for how long. */
export class RepeatBehavior {
  static readonly typeName = 'RepeatBehavior';
  static readonly forever = new RepeatBehavior(Infinity);

  constructor(readonly value: number | TimeSpan) {
    if (typeof value === 'number' && !(value >= 0))
      throw new InputError(`a timeline cannot repeat ${value} times`, {
        wayOut: 'Give a count of 0 or more.',
      });
    Object.freeze(this);
  }

  static from(input: RepeatBehaviorLike): RepeatBehavior {
    if (input instanceof RepeatBehavior) return input;
    if (typeof input === 'number') return new RepeatBehavior(input);
    const text = textOf(input);
    if (text === 'Forever') return RepeatBehavior.forever;
    if (text.endsWith('x')) return new RepeatBehavior(double.from(text.slice(0, -1)));
    return new RepeatBehavior(readLength(input, RepeatBehavior.typeName, 'a count such as 3x, or Forever'));
  }

  toString(): string {
    const { value } = this;
    return value === Infinity ? 'Forever' : typeof value === 'number' ? `${value}x` : String(value);
  }
}

/** When a key frame's value is reached. A `value` that is a number is a share of the duration, from 0 to 1. */
export class KeyTime {
  static readonly typeName = 'KeyTime';
  static readonly uniform = new KeyTime('Uniform');
  static readonly paced = new KeyTime('Paced');

  private constructor(readonly value: TimeSpan | number | 'Uniform' | 'Paced') {
    Object.freeze(this);
  }

  static from(input: KeyTimeLike): KeyTime {
    if (input instanceof KeyTime) return input;
    const text = textOf(input);
    if (text === 'Uniform') return KeyTime.uniform;
    if (text === 'Paced') return KeyTime.paced;
    if (text.endsWith('%')) return KeyTime.fromPercent(double.from(text.slice(0, -1)) / 100);
    return new KeyTime(readLength(input, KeyTime.typeName, 'a share such as 50%, Uniform or Paced'));
  }

  static fromTimeSpan(time: TimeSpan): KeyTime {
    return KeyTime.from(time);
  }

  /** As in WPF, 1 is the end. */
  static fromPercent(share: number): KeyTime {
    if (share >= 0 && share <= 1) return new KeyTime(share);
    throw new InputError(`a KeyTime cannot be ${share * 100}%`, { wayOut: 'Give from 0% to 100%.' });
  }

  toString(): string {
    return typeof this.value === 'number' ? `${this.value * 100}%` : String(this.value);
  }
}
