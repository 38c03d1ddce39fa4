import { DoubleAnimation } from '../animation/index.js';
import { InputError } from '../diagnostics/index.js';
import {
  boolean,
  collectionProperty,
  declareClass,
  double,
  Point3DCollection,
  property,
} from '../properties/index.js';
import { addHandler } from '../properties/routed-events.js';
import { Decorator, type UIElement } from '../ui/core/index.js';
import { rectOf } from '../ui/core/layout-values.js';
import type { PointerEventArgs } from '../ui/input/events.js';
import type { DrawingContext } from '../paint/painter/drawing-context.js';
import { brushOf, Memo } from './hosting.js';
import { Wake } from './drops.js';
import { waveLifetime } from './water-settings.js';
import { WaterSurface } from './water-surface.js';
import { Water } from './water.js';

/** Longer than any scene runs: about four months. */
const FOREVER_SECONDS = 1e7;

/** Shows its child under water. The child stays live, and takes input. */
export class Ripple extends declareClass('Ripple', Decorator, {
  /** The pointer disturbs the water. */
  pointer: property(boolean, false),
  /** Raindrops per second. */
  rain: property(double, 0),
  seed: property(double, 1),
  /** Each point holds the x and y of a drop, and the time in seconds at which the drop falls. */
  drops: collectionProperty(Point3DCollection),
  index: property(double, 1.33),
  depth: property(double, 60),
  speed: property(double, 160),
  damping: property(double, 1),
  resolution: property(double, 256),
  /** The water's time. It follows the scene's time while there is rain or a drop, unless a storyboard animates it. */
  time: property(double, 0),
}) {
  private readonly surface = new Memo<WaterSurface>();
  /** The numbers from `drops` that have already been passed to the water. */
  private appliedDrops: number[] = [];
  private stopListening: (() => void)[] = [];

  constructor(...args: unknown[]) {
    super(...(args as []));
    for (const watched of [Ripple.properties.rain, Ripple.properties.drops])
      this.cell<unknown>(watched).observe(() => this.animateTime());
    this.animateTime();
    this.cell(Ripple.properties.pointer).observe(() => this.followPointer());
    this.followPointer();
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
    this.animateTime();
  }

  override onRenderAbove(context: DrawingContext): void {
    const surface = this.wavySurface();
    if (surface) context.drawViewport(surface.view, rectOf(this.renderSize));
  }

  private followPointer(): void {
    for (const stop of this.stopListening) stop();
    const wake = new Wake();
    const disturb = (event: PointerEventArgs): void => {
      const { x, y } = event.getPosition(this);
      const drop = wake.dropAt(x, y, event.name === 'PreviewMouseDown');
      if (!drop) return;
      this.currentSurface()?.water.splash(drop);
      this.animateTime(true);
    };
    const events = this.pointer ? (['PreviewMouseDown', 'PreviewMouseMove'] as const) : [];
    this.stopListening = events.map((name) => addHandler(this, name, disturb, true));
  }

  /** Animates the water's time only for as long as there can be waves, so that a calm scene needs no new frames. */
  private animateTime(isDisturbed = false): void {
    if (this.rain === 0 && this.drops.count === 0 && !isDisturbed) return;
    const { time } = this;
    const lastDrop = [...this.drops].reduce((latest, { z }) => Math.max(latest, z), time);
    const duration =
      this.rain > 0
        ? FOREVER_SECONDS
        : Math.min(lastDrop - time + waveLifetime(this.damping), FOREVER_SECONDS);
    this.beginAnimation('time', new DoubleAnimation({ from: time, to: time + duration, duration }));
  }

  private wavySurface(): WaterSurface | undefined {
    const surface = this.currentSurface();
    if (!surface || surface.water.isCalm) return undefined;
    surface.update();
    return surface;
  }

  /**
   * The surface, with its water advanced to `time`. Appending drops keeps the simulation; any other change restarts
   * it.
   */
  private currentSurface(): WaterSurface | undefined {
    const { child, rain, seed, index, depth, speed, damping, resolution } = this;
    const { width, height } = this.renderSize;
    if (!child || width * height === 0) return undefined;
    const settings = { rain, seed, index, depth, speed, damping, resolution };
    const drops = this.drops.numbers;
    if (this.appliedDrops.some((number, i) => number !== drops[i])) this.appliedDrops = [];
    try {
      const surface = this.surface.get(
        [child, width, height, this.appliedDrops, ...Object.values(settings)],
        () => {
          this.appliedDrops.length = 0;
          return new WaterSurface(new Water(width, height, settings), brushOf(this, child), settings);
        },
      );
      for (let i = this.appliedDrops.length; i < drops.length; i += 3) {
        const [x, y, time] = drops.subarray(i, i + 3);
        surface.water.drop({ x, y }, time);
        this.appliedDrops.push(x, y, time);
      }
      surface.water.seek(Math.max(this.time, 0));
      return surface;
    } catch (error) {
      throw error instanceof InputError ? error.at(this.location) : error;
    }
  }
}
