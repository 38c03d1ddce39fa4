import { InputError } from '../diagnostics/index.js';
import { quote } from '../diagnostics/input-error.js';

export interface WaterOptions {
  /** Cells along the longer side, where that leaves them 2 units wide or more. Default 256. */
  readonly resolution?: number;
  /** Of the waves, in units a second. Default 160. */
  readonly speed?: number;
  /** Waves shrink by a factor of e to this power each second. Default 1. */
  readonly damping?: number;
  /** Drops a second, at places that `seed` decides. Default 0. */
  readonly rain?: number;
  readonly seed?: number;
}

export interface Drop {
  readonly x: number;
  readonly y: number;
  /** From one ring to the next. Default 32 units. */
  readonly wavelength?: number;
  /** 1, the default, is a click; a moving finger is about 0.2. */
  readonly strength?: number;
}

/** Each setting's default, least and greatest. */
const SETTINGS = {
  resolution: [256, 8, 1024],
  speed: [160, 1, 2000],
  damping: [1, 0.1, 60],
  rain: [0, 0, 200],
  seed: [1, -Infinity, Infinity],
} as const;

export function checkedSetting(
  name: string,
  value: number | undefined,
  [usual, least, most]: readonly number[],
): number {
  if (value === undefined) return usual;
  if (Number.isFinite(value) && value >= least && value <= most) return value;
  throw new InputError(`a ripple's ${name} must be from ${least} to ${most}, not ${quote(value)}`);
}

/** Leapfrog is stable in two dimensions while a wave crosses less than 1/√2 of a cell in a step. */
const MOST_CELLS_A_STEP = 0.7;
/** Water whose mean squared slope is below this looks flat. */
const CALM_SLOPE_SQUARED = 2e-8;
const STEPS_BETWEEN_CHECKS = 32;
const RINGS = 4;
/** Shorter waves would show the grid. */
const LEAST_WAVE_CELLS = 10;

/** The seconds after which nothing of a wave is left to see. */
export function waveLifetime(damping: number): number {
  return 12 / Math.max(damping, SETTINGS.damping[1]);
}

/** A number from 0 to 1 that depends only on its arguments. */
function randomAt(seed: number, index: number): number {
  let bits = Math.imul(index ^ Math.imul(seed, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** A height field that obeys the damped wave equation, in fixed steps. Its state depends only on the time and the drops. */
export class Water {
  readonly columns: number;
  readonly rows: number;
  /** The side of a cell. */
  readonly cell: number;
  /** Row by row, with a border one cell wide that mirrors its neighbours, so that waves reflect. */
  heights: Float32Array;
  isCalm = true;
  private previous: Float32Array;
  private readonly settings: Required<WaterOptions>;
  private readonly stepsASecond: number;
  private readonly drops = new Map<number, Drop[]>();
  /** The drops that are making rings, with the step in which each fell. */
  private readonly bobbing = new Map<Drop, number>();
  private step = 0;

  constructor(
    readonly width: number,
    readonly height: number,
    options: WaterOptions = {},
  ) {
    const settings = Object.entries(SETTINGS).map(([name, range]) => [
      name,
      checkedSetting(name, options[name as keyof WaterOptions], range),
    ]);
    this.settings = Object.fromEntries(settings) as Required<WaterOptions>;
    const { resolution, speed } = this.settings;
    this.cell = Math.max(Math.max(width, height) / resolution, 2);
    this.columns = Math.max(Math.round(width / this.cell), 1);
    this.rows = Math.max(Math.round(height / this.cell), 1);
    this.heights = new Float32Array((this.columns + 2) * (this.rows + 2));
    this.previous = this.heights.slice();
    this.stepsASecond = 60 * Math.ceil(speed / 60 / this.cell / MOST_CELLS_A_STEP);
  }

  get time(): number {
    return this.step / this.stepsASecond;
  }

  get hasDropsToCome(): boolean {
    return [...this.drops.keys()].some((step) => step >= this.step);
  }

  /** Potential and kinetic, in the form that this scheme keeps exactly, but for damping. */
  get energy(): number {
    const { heights, previous, columns, rows } = this;
    const stride = columns + 2;
    let [kinetic, potential] = [0, 0];
    for (let row = 1; row <= rows; row++) {
      for (let i = row * stride + 1; i <= row * stride + columns; i++) {
        kinetic += (heights[i] - previous[i]) ** 2;
        potential += (heights[i + 1] - heights[i]) * (previous[i + 1] - previous[i]);
        potential += (heights[i + stride] - heights[i]) * (previous[i + stride] - previous[i]);
      }
    }
    return kinetic / this.courantSquared + potential;
  }

  private get courantSquared(): number {
    return (this.settings.speed / this.stepsASecond / this.cell) ** 2;
  }

  /** Lets a drop fall at a time in seconds; by default in the next step. */
  drop(drop: Drop, time = this.time): void {
    const { x, y, wavelength = 1, strength = 1 } = drop;
    if (![x, y, wavelength, strength, time].every(Number.isFinite))
      throw new InputError('a drop needs finite numbers');
    const step = Math.max(Math.round(time * this.stepsASecond), 0);
    this.drops.set(step, [...(this.drops.get(step) ?? []), drop]);
    if (step < this.step) this.restartAt(0);
  }

  /** Drops that have fallen can no longer be replayed. A live ripple calls this, so that it keeps none. */
  forgetFallenDrops(): void {
    for (const step of this.drops.keys()) if (step < this.step) this.drops.delete(step);
  }

  /** Going back replays. A long way is not walked: only waves that could still be seen are. */
  seek(time: number): void {
    const target = Math.floor(time * this.stepsASecond + 1e-6);
    const earliest = Math.max(target - Math.ceil(waveLifetime(this.settings.damping) * this.stepsASecond), 0);
    if (target < this.step || earliest > this.step) this.restartAt(earliest);
    for (; this.step < target; this.step++) {
      for (const drop of this.dropsNow()) this.bobbing.set({ ...drop }, this.step);
      this.isCalm &&= this.bobbing.size === 0;
      if (this.isCalm) continue;
      for (const [drop, fellAt] of this.bobbing)
        if (!this.bob(drop, this.step - fellAt)) this.bobbing.delete(drop);
      this.advance();
      const isDue = this.step % STEPS_BETWEEN_CHECKS === 0 && this.bobbing.size === 0;
      if (isDue && this.energy < CALM_SLOPE_SQUARED * this.columns * this.rows * this.cell ** 2)
        this.restartAt(this.step);
    }
  }

  private restartAt(step: number): void {
    this.heights.fill(0);
    this.previous.fill(0);
    this.bobbing.clear();
    this.isCalm = true;
    this.step = step;
  }

  /** Rain is one drop at a random moment in each equal interval. */
  private dropsNow(): Drop[] {
    const { rain, seed } = this.settings;
    const drops = [...(this.drops.get(this.step) ?? [])];
    const [from, to] = [(this.step * rain) / this.stepsASecond, ((this.step + 1) * rain) / this.stepsASecond];
    for (let index = Math.floor(from); index < to; index++) {
      const [moment, x, y, size] = [0, 1, 2, 3].map((part) => randomAt(seed, 4 * index + part));
      if (index + moment < from || index + moment >= to) continue;
      drops.push({
        x: x * this.width,
        y: y * this.height,
        wavelength: 24 + 12 * size,
        strength: 0.5 + 0.5 * size,
      });
    }
    return drops;
  }

  /** A drop bobs a few times, and each bob sends out a ring. False once it is spent. */
  private bob({ x, y, wavelength = 32, strength = 1 }: Drop, age: number): boolean {
    const { cell, columns, rows } = this;
    const cells = Math.max(wavelength / cell, LEAST_WAVE_CELLS);
    const phaseAStep = Math.sqrt(this.courantSquared) / cells;
    const phase = (age + 0.5) * phaseAStep;
    const rate = -Math.sin(2 * Math.PI * phase) * (1 - phase / RINGS) ** 2;
    const lift = 2.2 * strength * cells * cell * rate * phaseAStep;
    const [middleX, middleY] = [(x / this.width) * columns + 0.5, (y / this.height) * rows + 0.5];
    const reach = 0.8 * cells;
    for (let row = Math.max(Math.ceil(middleY - reach), 1); row <= Math.min(middleY + reach, rows); row++) {
      for (
        let column = Math.max(Math.ceil(middleX - reach), 1);
        column <= Math.min(middleX + reach, columns);
        column++
      ) {
        const share = Math.exp((-10 * ((column - middleX) ** 2 + (row - middleY) ** 2)) / reach ** 2);
        this.heights[row * (columns + 2) + column] += lift * share;
        this.previous[row * (columns + 2) + column] += lift * share;
      }
    }
    this.mirrorEdges(this.heights);
    return phase + phaseAStep < RINGS;
  }

  private advance(): void {
    const { heights, previous: next, columns, rows, courantSquared } = this;
    const stride = columns + 2;
    // Damping the centred velocity makes the energy fall at every step.
    const loss = this.settings.damping / this.stepsASecond;
    const ofOwn = (2 - 4 * courantSquared) / (1 + loss);
    const ofNeighbours = courantSquared / (1 + loss);
    const ofPrevious = (1 - loss) / (1 + loss);
    for (let row = 1; row <= rows; row++) {
      let left = heights[row * stride];
      let own = heights[row * stride + 1];
      for (let i = row * stride + 1, end = i + columns; i < end; i++) {
        const right = heights[i + 1];
        next[i] =
          ofOwn * own +
          ofNeighbours * (left + right + heights[i - stride] + heights[i + stride]) -
          ofPrevious * next[i];
        left = own;
        own = right;
      }
    }
    this.mirrorEdges(next);
    this.previous = heights;
    this.heights = next;
  }

  private mirrorEdges(field: Float32Array): void {
    const stride = this.columns + 2;
    for (let start = stride; start < field.length - stride; start += stride) {
      field[start] = field[start + 1];
      field[start + stride - 1] = field[start + stride - 2];
    }
    field.copyWithin(0, stride, 2 * stride);
    field.copyWithin(field.length - stride, field.length - 2 * stride, field.length - stride);
  }
}
