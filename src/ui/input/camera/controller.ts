import { type Point, type Point3D, Vector, type Vector3D } from '../../../math/index.js';
import type { Viewport3D } from '../../core/viewport-3d.js';
import type { Motion } from './motion.js';
import { interpolate, type Pose, targetOf, orbited, uprightTo } from './pose.js';
import type { CameraRig } from './rig.js';
import type { Action, Settings } from './settings.js';

/** A direction from which to look at the target, such as a face of a view cube gives. */
export interface View {
  readonly look: Vector3D;
  readonly up: Vector3D;
}

const TRANSITION_MILLISECONDS = 450;
/** The rotation for a drag across the viewport's shorter side. */
const DEGREES_ACROSS = 270;
const ZOOM_PER_UNIT = 0.006;

/** Moves one viewport's camera as far as its settings allow. Lengths and points are in the viewport's units. */
export class CameraController {
  constructor(
    readonly rig: CameraRig,
    readonly settings: Settings,
    private readonly motion: Motion,
  ) {}

  get viewport(): Viewport3D {
    return this.rig.viewport;
  }

  /** Returns the function that moves the camera for each pointer movement of a drag that starts at `at`. */
  dragFrom(action: Action | undefined, at?: Point): ((change: Vector) => void) | undefined {
    const { rig, settings } = this;
    if (action === 'rotate' && settings.rotates) {
      const { rotationCenter } = settings;
      const about =
        rotationCenter === 'pointer'
          ? at && rig.surfaceAt(at)
          : rotationCenter && rig.fromWorld(rotationCenter);
      return (change) => this.turn(change, about);
    }
    if (action === 'pan' && settings.pans) {
      let held: { point: Point3D | undefined } | undefined;
      return (change) => rig.pan(change, (held ??= { point: at && rig.surfaceAt(at) }).point);
    }
    if (action !== 'zoom' || !settings.zooms) return undefined;
    return ({ y }) => rig.zoom(Math.exp(y * ZOOM_PER_UNIT * settings.zoomSensitivity));
  }

  /** The point that stays fixed in the picture during a zoom at the pointer. Undefined means the camera's target. */
  zoomAnchorAt(at: Point): Point3D | undefined {
    return this.settings.zoomsToPointer ? (this.rig.surfaceAt(at) ?? this.rig.planePointAt(at)) : undefined;
  }

  /** The pointer movement that rotates the camera by the given degrees. */
  degreesAsDrag(right: number, down: number): Vector {
    return new Vector(right, down).multiply(1 / this.degreesPerUnit);
  }

  /** Runs the action of a click or a key. Returns false if there was nothing to do. */
  runAction(action: Action | undefined, time: number, at?: Point): boolean {
    const { rig, settings } = this;
    const point = action === 'lookAt' && settings.pans && at ? rig.surfaceAt(at) : undefined;
    if (point) this.animateTo({ ...rig.pose, position: point.add(rig.pose.look.negate()) }, time);
    else if (action === 'reset') this.animateTo(rig.home, time);
    else if (action === 'fit' && settings.zooms) this.animateTo(rig.fitted(), time);
    else return false;
    return true;
  }

  /** The view that a click at a point chooses, in a viewport with a view cube or axes. */
  viewAt(at: Point): View | undefined {
    const viewport: Viewport3D & { viewAt?(point: Point): View | undefined } = this.viewport;
    return this.settings.rotates ? viewport.viewAt?.(at) : undefined;
  }

  face(view: View, time: number): void {
    const { pose } = this.rig;
    const look = view.look.normalize().multiply(pose.look.length);
    const position = targetOf(pose).add(look.negate());
    this.animateTo({ position, look, up: uprightTo(look, view.up), width: pose.width }, time);
  }

  private get degreesPerUnit(): number {
    const { width, height } = this.viewport.viewRect;
    return DEGREES_ACROSS / Math.min(width, height);
  }

  private turn(change: Vector, about: Point3D | undefined): void {
    const { rig, settings } = this;
    const { pose } = rig;
    const { x, y } = change.multiply(this.degreesPerUnit * settings.rotationSensitivity);
    rig.pose = orbited(pose, x, y, about ?? targetOf(pose), settings.isTrackball ? undefined : rig.upAxis);
  }

  private animateTo(goal: Pose, time: number): void {
    const { rig, motion } = this;
    const start = rig.pose;
    motion.stop();
    motion.tween(time, TRANSITION_MILLISECONDS, (_, fraction) => {
      rig.pose = fraction < 1 ? interpolate(start, goal, fraction) : goal;
    });
  }
}
