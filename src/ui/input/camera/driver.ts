import { type Point, type Point3D, Vector, type Vector3D } from '../../../math/index.js';
import type { Viewport3D } from '../../core/viewport-3d.js';
import type { Motion } from './motion.js';
import { between, type Pose, targetOf, turned, uprightTo } from './pose.js';
import type { CameraRig } from './rig.js';
import type { Action, Settings } from './settings.js';

/** A way to look at the target, as a face of a view cube gives. */
export interface View {
  readonly look: Vector3D;
  readonly up: Vector3D;
}

const FLIGHT_MILLISECONDS = 450;
/** For a drag across the viewport's shorter side. */
const DEGREES_ACROSS = 270;
const ZOOM_PER_UNIT = 0.006;

/** Moves one viewport's camera as far as its settings allow. Lengths and points are in the viewport's units. */
export class Driver {
  constructor(
    readonly rig: CameraRig,
    readonly settings: Settings,
    private readonly motion: Motion,
  ) {}

  get viewport(): Viewport3D {
    return this.rig.viewport;
  }

  /** What moving the pointer does, in a drag that starts at a point. */
  dragFrom(action: Action | undefined, at?: Point): ((change: Vector) => void) | undefined {
    const { rig, settings } = this;
    if (action === 'turn' && settings.turns) {
      const { turnsAbout } = settings;
      const about =
        turnsAbout === 'pointer' ? at && rig.surfaceAt(at) : turnsAbout && rig.fromWorld(turnsAbout);
      return (change) => this.turn(change, about);
    }
    if (action === 'pan' && settings.pans) {
      let held: { point: Point3D | undefined } | undefined;
      return (change) => rig.pan(change, (held ??= { point: at && rig.surfaceAt(at) }).point);
    }
    if (action !== 'zoom' || !settings.zooms) return undefined;
    return ({ y }) => rig.zoom(Math.exp(y * ZOOM_PER_UNIT * settings.zoomSensitivity));
  }

  /** The point that keeps its place in a zoom at the pointer; undefined for the target. */
  zoomAnchorAt(at: Point): Point3D | undefined {
    return this.settings.zoomsToPointer ? (this.rig.surfaceAt(at) ?? this.rig.planePointAt(at)) : undefined;
  }

  /** A drag's worth of degrees. */
  degreesAsDrag(right: number, down: number): Vector {
    return new Vector(right, down).multiply(1 / this.degreesPerUnit);
  }

  /** Does what a click or a key asks for, and tells whether that was anything. */
  jump(action: Action | undefined, time: number, at?: Point): boolean {
    const { rig, settings } = this;
    const point = action === 'lookAt' && settings.pans && at ? rig.surfaceAt(at) : undefined;
    if (point) this.flyTo({ ...rig.pose, position: point.add(rig.pose.look.negate()) }, time);
    else if (action === 'reset') this.flyTo(rig.home, time);
    else if (action === 'fit' && settings.zooms) this.flyTo(rig.fitted(), time);
    else return false;
    return true;
  }

  /** The view that a click there asks for, in a viewport with a view cube or axes. */
  viewAt(at: Point): View | undefined {
    const viewport: Viewport3D & { viewAt?(point: Point): View | undefined } = this.viewport;
    return this.settings.turns ? viewport.viewAt?.(at) : undefined;
  }

  face(view: View, time: number): void {
    const { pose } = this.rig;
    const look = view.look.normalize().multiply(pose.look.length);
    const position = targetOf(pose).add(look.negate());
    this.flyTo({ position, look, up: uprightTo(look, view.up), width: pose.width }, time);
  }

  private get degreesPerUnit(): number {
    const { width, height } = this.viewport.viewRect;
    return DEGREES_ACROSS / Math.min(width, height);
  }

  private turn(change: Vector, about: Point3D | undefined): void {
    const { rig, settings } = this;
    const { pose } = rig;
    const { x, y } = change.multiply(this.degreesPerUnit * settings.turnSensitivity);
    rig.pose = turned(pose, x, y, about ?? targetOf(pose), settings.turnsFreely ? undefined : rig.upAxis);
  }

  private flyTo(goal: Pose, time: number): void {
    const { rig, motion } = this;
    const start = rig.pose;
    motion.stop();
    motion.glide(time, FLIGHT_MILLISECONDS, (_, share) => {
      rig.pose = share < 1 ? between(start, goal, share) : goal;
    });
  }
}
