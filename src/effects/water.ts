import { checkDrop, type Drop, rainBetween } from './drops.js';
import { type WaterOptions, waterSettings, waveLifetime } from './water-settings.js';

/** Leapfrog is stable in two dimensions while a wave crosses less than 1/√2 of a cell in a step. */
const MAX_CELLS_PER_STEP = 0.7;
/** Water whose mean squared slope is below this looks flat. */
const CALM_SLOPE_SQUARED = 2e-8;
const STEPS_BETWEEN_CHECKS = 32;
const RINGS = 4;
/** Shorter waves would show the grid. */
const MIN_WAVELENGTH_CELLS = 10;

/** The weights of a Gaussian along one axis, for the cells from 1 to `count` that lie within `radius` of `middle`. */
function bell(middle: number, radius: number, count: number): { first: number; weights: number[] } {
  const first = Math.max(Math.ceil(middle - radius), 1);
  const weights = [];
  for (let cell = first; cell <= Math.min(middle + radius, count); cell++)
    weights.push(Math.exp(-10 * ((cell - middle) / radius) ** 2));
  return { first, weights };
}

/**
 * A height field that obeys the damped wave equation, integrated by the leapfrog method in fixed steps. Its state
 * depends only on the time and the drops, so a picture of any time is the same on every run.
 */
export class Water {
  readonly columns: number;
  readonly rows: number;
  /** The length of a cell's side. */
  readonly cell: number;
  /** The heights, row by row. A border one cell wide mirrors its neighbours, so that waves reflect. */
  heights: Float64Array;
  isCalm = true;
  private previous: Float64Array;
  private readonly settings: Required<WaterOptions>;
  private readonly stepsPerSecond: number;
  private readonly drops = new Map<number, Drop[]>();
  /** The drops that are still making rings, each with the step in which it fell. */
  private readonly activeDrops = new Map<Drop, number>();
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
    this.stepsPerSecond = 60 * Math.ceil(speed / 60 / this.cell / MAX_CELLS_PER_STEP);
  }

  get time(): number {
    return this.step / this.stepsPerSecond;
  }

  /**
   * The potential plus kinetic energy, in the discrete form that leapfrog conserves exactly when there is no damping.
   */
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
    return (this.settings.speed / this.stepsPerSecond / this.cell) ** 2;
  }

  /** Schedules a drop for a time in seconds. By default the drop falls in the next step. */
  drop(drop: Drop, time = this.time): void {
    checkDrop(drop, time);
    const step = Math.max(Math.round(time * this.stepsPerSecond), 0);
    const together = this.drops.get(step);
    if (together) together.push(drop);
    else this.drops.set(step, [drop]);
    if (step < this.step) this.restartAt(0);
  }

  /** Lets a drop fall now. The drop is not recorded, so seeking back and forward again omits it. */
  splash(drop: Drop): void {
    checkDrop(drop);
    this.activeDrops.set({ ...drop }, this.step);
    this.isCalm = false;
  }

  /** Advances to a time. Seeking back, or far ahead, restarts from calm water one wave lifetime before that time. */
  seek(time: number): void {
    const target = Math.floor(time * this.stepsPerSecond + 1e-6);
    const earliest = Math.max(
      target - Math.ceil(waveLifetime(this.settings.damping) * this.stepsPerSecond),
      0,
    );
    if (target < this.step || earliest > this.step) this.restartAt(earliest);
    for (; this.step < target; this.step++) {
      for (const drop of this.dropsNow()) this.splash(drop);
      if (this.isCalm) continue;
      for (const [drop, fellAt] of this.activeDrops)
        if (!this.applyDrop(drop, this.step - fellAt)) this.activeDrops.delete(drop);
      this.advance();
      const isDue = this.step % STEPS_BETWEEN_CHECKS === 0 && this.activeDrops.size === 0;
      if (isDue && this.energy < CALM_SLOPE_SQUARED * this.columns * this.rows * this.cell ** 2)
        this.restartAt(this.step);
    }
  }

  private restartAt(step: number): void {
    this.heights.fill(0);
    this.previous.fill(0);
    this.activeDrops.clear();
    this.isCalm = true;
    this.step = step;
  }

  private dropsNow(): Drop[] {
    const { rain, seed } = this.settings;
    const [from, to] = [this.step, this.step + 1].map((step) => (step * rain) / this.stepsPerSecond);
    return [...(this.drops.get(this.step) ?? []), ...rainBetween(from, to, seed, this)];
  }

  /**
   * Adds one step of a drop's oscillation, each cycle of which sends out a ring. Returns false after the last cycle.
   */
  private applyDrop({ x, y, wavelength = 32, strength = 1 }: Drop, age: number): boolean {
    const { cell, columns, rows } = this;
    const cells = Math.max(wavelength / cell, MIN_WAVELENGTH_CELLS);
    const phasePerStep = Math.sqrt(this.courantSquared) / cells;
    const phase = (age + 0.5) * phasePerStep;
    const rate = -Math.sin(2 * Math.PI * phase) * (1 - phase / RINGS) ** 2;
    const lift = 2.2 * strength * cells * cell * rate * phasePerStep;
    const [middleX, middleY] = [(x / this.width) * columns + 0.5, (y / this.height) * rows + 0.5];
    const radius = 0.8 * cells;
    const [across, down] = [bell(middleX, radius, columns), bell(middleY, radius, rows)];
    const { heights, previous } = this;
    down.weights.forEach((rowWeight, row) => {
      const start = (down.first + row) * (columns + 2) + across.first;
      for (let column = 0; column < across.weights.length; column++) {
        const rise = lift * rowWeight * across.weights[column];
        heights[start + column] += rise;
        previous[start + column] += rise;
      }
    });
    this.mirrorEdges(this.heights);
    return phase + phasePerStep < RINGS;
  }

  private advance(): void {
    const { heights, previous: next, columns, rows, courantSquared } = this;
    const stride = columns + 2;
    // Damping the centred velocity makes the energy fall at every step.
    const loss = this.settings.damping / this.stepsPerSecond;
    const ownWeight = (2 - 4 * courantSquared) / (1 + loss);
    const neighbourWeight = courantSquared / (1 + loss);
    const previousWeight = (1 - loss) / (1 + loss);
    for (let row = 1; row <= rows; row++) {
      let left = heights[row * stride];
      let own = heights[row * stride + 1];
      for (let i = row * stride + 1, end = i + columns; i < end; i++) {
        const right = heights[i + 1];
        next[i] =
          ownWeight * own +
          neighbourWeight * (left + right + heights[i - stride] + heights[i + stride]) -
          previousWeight * next[i];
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
