import { type Point, type Point3D, Vector, type Vector3D } from '../../../math/index.js';
import type { Viewport3D } from '../../core/viewport-3d.js';
import type { KeyInput } from '../events.js';
import { gestureOf } from '../gestures.js';
import { type Motion, STARTING_SPEED } from './motion.js';
import { interpolate, type Pose, targetOf, orbited, uprightTo } from './pose.js';
import type { CameraRig } from './rig.js';
import type { Action, Settings } from './settings.js';

/** A direction from which to look at the target, such as a face of a view cube gives. */
export interface View {
  readonly look: Vector3D;
  readonly up: Vector3D;
}

/** What a drag does to the camera. Points and vectors are in the viewport's units. */
export interface Drag {
  /** A CSS cursor to show meanwhile. */
  readonly cursor?: string;
  /** `at` is absent when a key or inertia makes the movement. */
  move(change: Vector, at?: Point): void;
  /** `isCompleted` is false if the pointer never moved, or was taken away. */
  end?(isCompleted: boolean): void;
  /** Carries on after a fling, whose speed is in units per millisecond. */
  coast?(speed: Vector, time: number): void;
}

/** An element that brings its own gestures for a viewport, as Helix's do. */
export interface CameraHost {
  readonly viewport: Viewport3D | null;
  /**
   * `orbits` asks for the orbit gestures as well. Returns undefined if the user may not move the camera.
   * @internal
   */
  createCameraHandler(motion: Motion, orbits: boolean): OrbitController | undefined;
}

/** How long the movement for one key press or one notch of the wheel takes. */
export const STEP_MILLISECONDS = 160;
const TRANSITION_MILLISECONDS = 450;
const ZOOM_PER_NOTCH = 0.85;
const KEY_DEGREES = 15;
const KEY_PAN = 30;

const ARROWS: Readonly<Record<string, readonly [number, number] | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_KEYS: Readonly<Record<string, number | undefined>> = {
  '+': 1,
  '=': 1,
  PageUp: 1,
  '-': -1,
  PageDown: -1,
};

/** The rotation for a drag across the viewport's shorter side. */
const DEGREES_ACROSS = 270;
const ZOOM_PER_UNIT = 0.006;

/** Moves one viewport's camera as far as its settings allow. Lengths and points are in the viewport's units. */
export class OrbitController {
  constructor(
    readonly rig: CameraRig,
    readonly settings: Settings,
    protected readonly motion: Motion,
  ) {}

  get viewport(): Viewport3D {
    return this.rig.viewport;
  }

  /** Prepares a drag that starts at `at`. Returns undefined if the action is not a drag, or is not allowed. */
  dragFrom(action: Action | undefined, at?: Point): Drag | undefined {
    const { rig, settings } = this;
    if (action === 'rotate' && settings.rotates) {
      const { rotationCenter } = settings;
      const about =
        rotationCenter === 'pointer'
          ? at && rig.surfaceAt(at)
          : rotationCenter && rig.fromWorld(rotationCenter);
      return {
        move: (change, to) => this.turn(change, about, to),
        coast: (speed, time) => this.coast(speed, time, about),
      };
    }
    if (action === 'pan' && settings.pans) {
      let held: { point: Point3D | undefined } | undefined;
      return { move: (change) => rig.pan(change, (held ??= { point: at && rig.surfaceAt(at) }).point) };
    }
    if (action !== 'zoom' || !settings.zooms) return undefined;
    let held: { point: Point3D | undefined } | undefined;
    const anchor = () => (held ??= { point: at && this.zoomAnchorAt(at) }).point;
    return { move: ({ y }) => this.zoom(Math.exp(y * ZOOM_PER_UNIT * settings.zoomSensitivity), anchor()) };
  }

  /** Scales the width of the view by a factor. */
  zoom(factor: number, anchor?: Point3D): void {
    this.rig.zoom(factor, anchor);
  }

  /** Starts a zoom by notches of the wheel. Returns false at the limits of the zoom. */
  zoomByNotches(notches: number, time: number, anchor?: Point3D): boolean {
    const factor = ZOOM_PER_NOTCH ** (notches * this.settings.zoomSensitivity);
    if (!this.settings.zooms || !this.canZoom(factor)) return false;
    this.motion.tween(time, STEP_MILLISECONDS, (from, to) => this.zoom(factor ** (to - from), anchor));
    return true;
  }

  /** Returns whether the key did anything. */
  keyDown(key: KeyInput, time: number): boolean {
    if (this.runAction(this.settings.actions.get(gestureOf(key, key.key)), time)) return true;
    if (key.ctrlKey || key.metaKey || key.altKey) return false;
    const [arrow, notches] = [ARROWS[key.key], ZOOM_KEYS[key.key]];
    if (notches) return this.zoomByNotches(notches * (this.keySensitivity?.('zoom').y ?? 1), time);
    const action = key.shiftKey ? 'pan' : 'rotate';
    const drag = arrow && this.dragFrom(action);
    if (!drag) return false;
    const { x, y } = this.keySensitivity?.(action) ?? new Vector(1, 1);
    // A held key repeats some thirty times a second.
    const size = (key.repeat ? 0.25 : 1) * (key.shiftKey ? KEY_PAN : KEY_DEGREES / this.degreesPerUnit);
    const change = new Vector(arrow[0] * x, arrow[1] * y).multiply(size);
    this.motion.tween(time, STEP_MILLISECONDS, (from, to) => drag.move(change.multiply(to - from)));
    return true;
  }

  /** The point that stays fixed in the picture during a zoom at the pointer. Undefined means the camera's target. */
  zoomAnchorAt(at: Point): Point3D | undefined {
    return this.settings.zoomsToPointer ? (this.rig.surfaceAt(at) ?? this.rig.planePointAt(at)) : undefined;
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

  protected canZoom(factor: number): boolean {
    return Math.abs(this.rig.allowedZoom(factor) - 1) >= 1e-9;
  }

  /** The factors for an action's keys, across and down. */
  protected keySensitivity?(action: 'rotate' | 'pan' | 'zoom'): Vector;

  protected get degreesPerUnit(): number {
    const { width, height } = this.viewport.viewRect;
    return DEGREES_ACROSS / Math.min(width, height);
  }

  /** `at` is the pointer's new position, for a subclass whose rotation depends on that. */
  protected turn(change: Vector, about: Point3D | undefined, at?: Point): void;
  protected turn(change: Vector, about: Point3D | undefined): void {
    const { rig, settings } = this;
    const { pose } = rig;
    const { x, y } = change.multiply(this.degreesPerUnit * settings.rotationSensitivity);
    rig.pose = orbited(pose, x, y, about ?? targetOf(pose), settings.isTrackball ? undefined : rig.upAxis);
  }

  private coast(speed: Vector, time: number, about: Point3D | undefined): void {
    const { coastTime } = this.settings;
    const whole = coastTime < Infinity ? speed.multiply(coastTime / STARTING_SPEED) : speed;
    if (coastTime > 0)
      this.motion.tween(time, coastTime, (from, to) => this.turn(whole.multiply(to - from), about));
  }

  protected animateTo(goal: Pose, time: number): void {
    const { rig, motion } = this;
    const start = rig.pose;
    motion.stop();
    motion.tween(time, TRANSITION_MILLISECONDS, (_, fraction) => {
      rig.pose = fraction < 1 ? interpolate(start, goal, fraction) : goal;
    });
  }
}
