import { DoubleAnimation } from '../animation/index.js';
import { InputError } from '../diagnostics/index.js';
import {
  collectionProperty,
  declareClass,
  double,
  Point3DCollection,
  property,
} from '../properties/index.js';
import { Decorator, type UIElement } from '../ui/core/index.js';
import { rectOf } from '../ui/core/layout-values.js';
import type { DrawingContext } from '../ui/painter/drawing-context.js';
import { brushOf, Built } from './hosting.js';
import { WaterSurface } from './water-surface.js';
import { Water, waveLifetime } from './water.js';

/** Longer than any scene runs: about four months. */
const FOREVER_SECONDS = 1e7;

/** Shows its child under water. The child stays live, and takes input. */
export class Ripple extends declareClass('Ripple', Decorator, {
  /** Drops a second. */
  rain: property(double, 0),
  seed: property(double, 1),
  /** Each is x, y and the time in seconds at which it falls. */
  drops: collectionProperty(Point3DCollection),
  index: property(double, 1.33),
  depth: property(double, 60),
  speed: property(double, 160),
  damping: property(double, 1),
  resolution: property(double, 256),
  /** The water's time. It follows the scene's while there is rain or a drop, unless something else animates it. */
  time: property(double, 0),
}) {
  private readonly surface = new Built<WaterSurface>();

  constructor(...args: unknown[]) {
    super(...(args as []));
    for (const watched of [Ripple.properties.rain, Ripple.properties.drops])
      this.cell<unknown>(watched).observe(() => this.keepTime());
    this.keepTime();
  }

  override get drawnChildren(): readonly UIElement[] {
    return this.wavySurface() ? [] : this.visualChildren;
  }

  override get hitChildren(): readonly UIElement[] {
    return this.visualChildren;
  }

  /** Lets a drop fall now. */
  drop(x: number, y: number): void {
    this.drops.add([x, y, this.time]);
    this.keepTime();
  }

  override onRenderAbove(context: DrawingContext): void {
    const surface = this.wavySurface();
    if (surface) context.drawViewport(surface.view, rectOf(this.renderSize));
  }

  /** Runs the water's time for as long as there can be waves, so that a calm scene is idle. */
  private keepTime(): void {
    if (this.rain === 0 && this.drops.count === 0) return;
    const { time } = this;
    const lastDrop = [...this.drops].reduce((latest, { z }) => Math.max(latest, z), time);
    const duration =
      this.rain > 0
        ? FOREVER_SECONDS
        : Math.min(lastDrop - time + waveLifetime(this.damping), FOREVER_SECONDS);
    this.beginAnimation('time', new DoubleAnimation({ from: time, to: time + duration, duration }));
  }

  private wavySurface(): WaterSurface | undefined {
    const { child, drops, rain, seed, index, depth, speed, damping, resolution } = this;
    const { width, height } = this.renderSize;
    if (!child || width * height === 0) return undefined;
    const settings = { rain, seed, index, depth, speed, damping, resolution };
    try {
      const surface = this.surface.get(
        [child, width, height, drops, drops.changedAt, ...Object.values(settings)],
        () => {
          const water = new Water(width, height, settings);
          for (const { x, y, z } of drops) water.drop({ x, y }, z);
          return new WaterSurface(water, brushOf(this, child), settings);
        },
      );
      surface.water.seek(Math.max(this.time, 0));
      if (surface.water.isCalm) return undefined;
      surface.update();
      return surface;
    } catch (error) {
      throw error instanceof InputError ? error.at(this.location) : error;
    }
  }
}
