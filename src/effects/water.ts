import { checkDrop, type Drop, rainBetween } from './drops.js';
import { type WaterOptions, waterSettings, waveLifetime } from './water-settings.js';

/** Leapfrog is stable in two dimensions while a wave crosses less than 1/√2 of a cell in a step. */
const MOST_CELLS_A_STEP = 0.7;
/** Water whose mean squared slope is below this looks flat. */
const CALM_SLOPE_SQUARED = 2e-8;
const STEPS_BETWEEN_CHECKS = 32;
const RINGS = 4;
/** Shorter waves would show the grid. */
const LEAST_WAVE_CELLS = 10;

/** A bell curve along one axis, over those of the cells from 1 to `count` that are within reach of its middle. */
function bell(middle: number, reach: number, count: number): { first: number; shares: number[] } {
  const first = Math.max(Math.ceil(middle - reach), 1);
  const shares = [];
  for (let cell = first; cell <= Math.min(middle + reach, count); cell++)
    shares.push(Math.exp(-10 * ((cell - middle) / reach) ** 2));
  return { first, shares };
}

/** A height field that obeys the damped wave equation, in fixed steps. Its state depends only on the time and the drops. */
export class Water {
  readonly columns: number;
  readonly rows: number;
  /** The side of a cell. */
  readonly cell: number;
  /** Row by row, with a border one cell wide that mirrors its neighbours, so that waves reflect. */
  heights: Float64Array;
  isCalm = true;
  private previous: Float64Array;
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
    this.settings = waterSettings(options);
    const { resolution, speed } = this.settings;
    this.cell = Math.max(Math.max(width, height) / resolution, 2);
    this.columns = Math.max(Math.round(width / this.cell), 1);
    this.rows = Math.max(Math.round(height / this.cell), 1);
    this.heights = new Float64Array((this.columns + 2) * (this.rows + 2));
    this.previous = this.heights.slice();
    this.stepsASecond = 60 * Math.ceil(speed / 60 / this.cell / MOST_CELLS_A_STEP);
  }

  get time(): number {
    return this.step / this.stepsASecond;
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
    checkDrop(drop, time);
    const step = Math.max(Math.round(time * this.stepsASecond), 0);
    const together = this.drops.get(step);
    if (together) together.push(drop);
    else this.drops.set(step, [drop]);
    if (step < this.step) this.restartAt(0);
  }

  /** Lets a drop fall now, and keeps no record of it, so a replay is without it. */
  splash(drop: Drop): void {
    checkDrop(drop);
    this.bobbing.set({ ...drop }, this.step);
    this.isCalm = false;
  }

  /** Going back replays. A long way is not walked: only waves that could still be seen are. */
  seek(time: number): void {
    const target = Math.floor(time * this.stepsASecond + 1e-6);
    const earliest = Math.max(target - Math.ceil(waveLifetime(this.settings.damping) * this.stepsASecond), 0);
    if (target < this.step || earliest > this.step) this.restartAt(earliest);
    for (; this.step < target; this.step++) {
      for (const drop of this.dropsNow()) this.splash(drop);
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

  private dropsNow(): Drop[] {
    const { rain, seed } = this.settings;
    const [from, to] = [this.step, this.step + 1].map((step) => (step * rain) / this.stepsASecond);
    return [...(this.drops.get(this.step) ?? []), ...rainBetween(from, to, seed, this)];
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
    const [across, down] = [bell(middleX, reach, columns), bell(middleY, reach, rows)];
    const { heights, previous } = this;
    down.shares.forEach((ofRow, row) => {
      const start = (down.first + row) * (columns + 2) + across.first;
      for (let column = 0; column < across.shares.length; column++) {
        const rise = lift * ofRow * across.shares[column];
        heights[start + column] += rise;
        previous[start + column] += rise;
      }
    });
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

  private mirrorEdges(field: Float64Array): void {
    const stride = this.columns + 2;
    for (let start = stride; start < field.length - stride; start += stride) {
      field[start] = field[start + 1];
      field[start + stride - 1] = field[start + stride - 2];
    }
    field.copyWithin(0, stride, 2 * stride);
    field.copyWithin(field.length - stride, field.length - 2 * stride, field.length - stride);
  }
}
