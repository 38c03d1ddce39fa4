// The options of a pool and of its jobs, and the defaults that make strangers' files safe.
import { availableParallelism, totalmem } from 'node:os';
import { InputError } from '../../diagnostics/index.js';
import { clamp } from '../../math/scalars.js';
import { Color } from '../../math/index.js';
import {
  checkOptions,
  LOAD_OPTIONS,
  numberRule,
  RENDER_OPTIONS,
  type Rule,
  wholeNumber,
} from '../../pipeline/options.js';
import { pathFrom } from '../files/path-from.js';
import type { LoadOptions } from '../load.js';
import type { RenderOptions } from '../render.js';

/** The options of `createPool`. */
export interface PoolOptions {
  /** The number of workers. The default is one for each core, or fewer if their memory would not fit. */
  readonly size?: number;
  /** Seconds that one job may take, not counting its wait for a worker. 30 by default. */
  readonly timeout?: number;
  /**
   * Megabytes that one worker's process may hold, of memory of every kind. 2048 by default. A number from
   * 128 million is taken as bytes.
   */
  readonly memory?: number;
}

/** The options of `load` and `render` together, except those that cannot be sent to another process. */
export type PoolRenderOptions = Omit<LoadOptions & RenderOptions, 'code' | 'types' | 'into'>;

const [LEAST_MEGABYTES, MOST_MEGABYTES] = [128, 131_072];

/** The option `memory` in megabytes. No machine has 128 million megabytes, so a number of that size is in bytes. */
export function megabytesFrom(memory: number): number {
  return memory >= 1e6 * LEAST_MEGABYTES ? Math.ceil(memory / 1e6) : memory;
}

/** The rules for `PoolOptions`. The ranges refuse a value that is plainly in another unit. */
export const POOL_OPTIONS = {
  size: { ...wholeNumber(1, 256), expected: 'the number of workers, a whole number from 1 to 256' },
  timeout: numberRule(
    'in seconds rather than milliseconds, above 0 and at most 3600, such as 30',
    (value) => value > 0 && value <= 3600,
  ),
  memory: numberRule(
    `in megabytes, from ${LEAST_MEGABYTES} to ${MOST_MEGABYTES}, such as 1024, or as much in bytes`,
    (value) => value >= LEAST_MEGABYTES && megabytesFrom(value) <= MOST_MEGABYTES,
  ),
} satisfies Record<string, Rule>;

function unavailable(name: string): Rule {
  return {
    expected: 'absent',
    accepts() {
      throw new InputError(
        `a pool does not take the option ${name}, because its jobs run in other processes`,
        {
          wayOut: 'Use load() and render() instead.',
        },
      );
    },
  };
}

/** A copy in another process has lost its classes and functions, and would give another picture. */
function isPlainData(value: unknown, seen = new Set<unknown>()): boolean {
  if (typeof value === 'function' || typeof value === 'symbol') return false;
  if (typeof value !== 'object' || value === null || seen.has(value)) return true;
  if (value instanceof Date || ArrayBuffer.isView(value)) return true;
  seen.add(value);
  const isPlain =
    Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value) as null);
  return isPlain && Object.values(value).every((item) => isPlainData(item, seen));
}

const PLAIN_DATA = 'plain data, with no functions or instances of classes';
const JOB_OPTIONS: Record<string, Rule> = {
  ...LOAD_OPTIONS,
  ...RENDER_OPTIONS,
  data: { expected: PLAIN_DATA, accepts: isPlainData },
  set: {
    expected: `${LOAD_OPTIONS.set.expected}, whose values are ${PLAIN_DATA}`,
    accepts: (value) => LOAD_OPTIONS.set.accepts(value) && isPlainData(value),
  },
  code: unavailable('code'),
  types: unavailable('types'),
  into: unavailable('into'),
};

/** What a worker holds besides its scene: Node, this library and the rasteriser's working memory. */
const OWN_MEGABYTES = 200;

/** The limit on a scene's estimated memory, by which most oversized files are refused before the work. */
function sceneBytesWithin(memory: number): number {
  return 1e6 * Math.max(memory - OWN_MEGABYTES, memory / 2);
}

/** One worker for each core, as far as the machine's or the container's memory allows. */
export function defaultSize(memory: number): number {
  const megabytes = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 1e6;
  return clamp(Math.floor(megabytes / memory), 1, availableParallelism());
}

function asText(value: unknown): unknown {
  return value instanceof URL ? pathFrom(value) : value instanceof Color ? value.toString() : value;
}

/** Checks a job's options, adds the pool's defaults, and returns a copy that can be sent to a worker. */
export function jobOptionsFrom(options: PoolRenderOptions, memory: number, size: number): PoolRenderOptions {
  const { data, limits, threads, ...rest } = { ...checkOptions(options, JOB_OPTIONS), signal: undefined };
  const entries = Object.entries(rest).map(([name, value]: [string, unknown]) => [
    name,
    Array.isArray(value) ? value.map(asText) : asText(value),
  ]);
  return structuredClone({
    ...(Object.fromEntries(entries) as PoolRenderOptions),
    data,
    limits: { memory: sceneBytesWithin(memory), ...limits },
    threads: threads ?? Math.max(1, Math.floor(availableParallelism() / size)),
  });
}
