import { Point, type Point3D, Vector, Vector3D } from '../../math/index.js';
import { clamp, toRadians } from '../../math/scalars.js';
import { setCurrentValue } from '../../properties/binding/operations.js';
import { batch } from '../../properties/binding/watcher.js';
import { raiseEvent } from '../../properties/index.js';
import { PerspectiveCamera } from '../../scene/cameras.js';
import { viewportPoint } from '../../ui/core/viewport-picking.js';
import {
  type Drag,
  OrbitController,
  STEP_MILLISECONDS,
  type View,
} from '../../ui/input/camera/controller.js';
import { type Motion, STARTING_SPEED } from '../../ui/input/camera/motion.js';
import { rightOf, rotated, targetOf } from '../../ui/input/camera/pose.js';
import type { CameraRig, MovableCamera } from '../../ui/input/camera/rig.js';
import type { Action, Settings } from '../../ui/input/camera/settings.js';
import type { KeyInput } from '../../ui/input/events.js';
import { CameraHelper } from '../helpers/camera-helper.js';
import { adorn, rectangleMark, rectBetween, targetMark } from './adorners.js';
import type { CameraController } from './camera-controller.js';

const view = (look: readonly number[], up: readonly number[]): View => ({
  look: Vector3D.from(look),
  up: Vector3D.from(up),
});

const VIEWS = new Map([
  ['front', view([-1, 0, 0], [0, 0, 1])],
  ['back', view([1, 0, 0], [0, 0, 1])],
  ['left', view([0, -1, 0], [0, 0, 1])],
  ['right', view([0, 1, 0], [0, 0, 1])],
  ['top', view([0, 0, -1], [0, 1, 0])],
  ['bottom', view([0, 0, 1], [0, -1, 0])],
]);

/** The way that each key moves the camera: right, up and forward. */
const MOVE_KEYS = new Map(
  Object.entries({ w: [0, 0, 1], s: [0, 0, -1], a: [-1, 0, 0], d: [1, 0, 0], q: [0, 1, 0], z: [0, -1, 0] }),
);
/** The force of one key press, as `addMoveForce` takes it. */
const KEY_MOVE = 0.1;

const CSS_CURSORS = new Map(
  Object.entries({
    arrow: 'default',
    cross: 'crosshair',
    hand: 'pointer',
    none: 'none',
    scrollall: 'all-scroll',
    scrollns: 'ns-resize',
    scrollse: 'se-resize',
    sizeall: 'move',
    sizens: 'ns-resize',
    sizewe: 'ew-resize',
  }),
);

/** A camera that stays in place turns this much for each degree that an orbiting camera turns. */
const LOOK_AROUND = -0.2;
/** The change in the field of view for each unit that the pointer moves down. */
const FIELD_OF_VIEW_PER_UNIT = 0.005;
/** A smaller zoom rectangle is taken for a slip of the hand. */
const MIN_ZOOM_RECTANGLE = 10;

function settingsOf(owner: CameraController, actions: Settings['actions'], orbits: boolean): Settings {
  const underPointer = owner.rotateAroundMouseDownPoint ? 'pointer' : undefined;
  const coastTime = owner.isInertiaEnabled ? STARTING_SPEED * owner.decayTime : 0;
  return {
    actions,
    rotates: owner.isRotationEnabled,
    pans: owner.isPanEnabled && owner.cameraMode !== 'FixedPosition',
    zooms: owner.isZoomEnabled,
    pinches: owner.isZoomEnabled && owner.isTouchZoomEnabled,
    coastTime: owner.infiniteSpin ? Infinity : coastTime,
    isTrackball: owner.cameraRotationMode !== 'Turntable',
    rotationCenter: owner.fixedRotationPointEnabled ? owner.fixedRotationPoint : underPointer,
    zoomsToPointer: orbits || owner.zoomAroundMouseDownPoint,
    rotationSensitivity: owner.rotationSensitivity,
    zoomSensitivity: owner.zoomSensitivity,
  };
}

/** Adds Helix's camera modes and further gestures to orbit, pan and zoom. */
export class HelixGestures extends OrbitController {
  constructor(
    private readonly owner: CameraController,
    rig: CameraRig,
    motion: Motion,
    actions: Settings['actions'],
    orbits: boolean,
  ) {
    super(rig, settingsOf(owner, actions, orbits), motion);
  }

  /** Also gives the drag its cursor and its mark, and makes it one step of the camera's history. */
  override dragFrom(action: Action | undefined, at?: Point): Drag | undefined {
    const { owner, viewport } = this;
    const drag = this.ownDrag(action, at) ?? super.dragFrom(action, at);
    if (!drag) return undefined;
    const cursor = owner.getValue<string | null>(
      `${action === 'fieldOfView' ? 'changeFieldOfView' : action}Cursor`,
    );
    let hasBegun = false;
    return {
      ...drag,
      cursor: CSS_CURSORS.get(cursor?.toLowerCase() ?? ''),
      move: (change, to) => {
        if (!hasBegun) owner.pushCameraSetting();
        if (!hasBegun && at && owner.showCameraTarget) this.markCenter(action, at);
        hasBegun = true;
        drag.move(change, to);
      },
      end(isCompleted) {
        adorn(viewport);
        drag.end?.(isCompleted);
      },
    };
  }

  override runAction(action: Action | undefined, time: number, at?: Point): boolean {
    const { owner, viewport, settings } = this;
    const named = VIEWS.get(action ?? '');
    if (named && settings.rotates) this.face(named, time);
    else if (action === 'fit' && settings.zooms)
      this.animateMove((camera) => CameraHelper.zoomExtents(camera, viewport), time);
    else if (action === 'toggleOrthographic' && 'orthographic' in viewport) {
      this.motion.stop();
      setCurrentValue(viewport, 'orthographic', !viewport.orthographic);
    } else if (action === 'reset') {
      this.motion.stop();
      if (settings.pans) owner.resetCamera();
    } else if (action === 'lookAt' && super.runAction(action, time, at)) this.raise('LookAtChanged');
    else return false;
    return true;
  }

  override keyDown(key: KeyInput, time: number): boolean {
    if (super.keyDown(key, time)) return true;
    const { owner } = this;
    if (key.ctrlKey || key.metaKey || key.altKey) return false;
    if (key.key === 'Backspace') {
      this.motion.stop();
      return owner.restoreCameraSetting();
    }
    const [right, up, forward] = MOVE_KEYS.get(key.key.toLowerCase()) ?? [0, 0, 0];
    const force = new Vector3D(
      right * owner.leftRightPanSensitivity,
      up * owner.leftRightPanSensitivity,
      forward * owner.moveSensitivity,
    );
    if (force.length === 0 || !owner.isMoveEnabled) return false;
    owner.pushCameraSetting();
    const distance = force.multiply(KEY_MOVE * owner.forceFactor);
    this.motion.tween(time, STEP_MILLISECONDS, (from, to) => this.walk(distance.multiply(to - from)));
    return true;
  }

  override zoomByNotches(notches: number, time: number, anchor?: Point3D): boolean {
    if (this.settings.zooms && !this.motion.isMoving) this.owner.pushCameraSetting();
    return super.zoomByNotches(notches, time, anchor);
  }

  override zoom(factor: number, anchor?: Point3D): void {
    const { rig, owner } = this;
    if (this.zoomsByDistance) super.zoom(factor, anchor);
    else if (owner.cameraMode === 'WalkAround')
      this.walk(new Vector3D(0, 0, -Math.log(factor) * rig.pose.look.length));
    else this.scaleFieldOfView(factor, false);
  }

  /** Moves the camera right, up and forward, without turning it. */
  walk({ x, y, z }: Vector3D): void {
    if (this.owner.cameraMode === 'FixedPosition') return;
    const { pose } = this.rig;
    const step = rightOf(pose).multiply(x).add(pose.up.multiply(y)).add(pose.look.normalize().multiply(z));
    this.rig.pose = { ...pose, position: pose.position.add(step) };
  }

  /** Turns the camera as Helix does for a pointer movement: half a degree for each unit. */
  turnBy(change: Vector, about?: Point3D): void {
    this.turn(change.multiply(0.5 / this.degreesPerUnit), about);
  }

  protected override turn(change: Vector, about: Point3D | undefined, at?: Point): void {
    const { rig, owner } = this;
    if (owner.cameraMode !== 'Inspect') super.turn(change.multiply(LOOK_AROUND), rig.pose.position);
    else if (owner.cameraRotationMode === 'Trackball' && at) this.rollBall(at.subtract(change), at, about);
    else super.turn(change, about);
  }

  protected override canZoom(factor: number): boolean {
    return !this.zoomsByDistance || super.canZoom(factor);
  }

  protected override keySensitivity(action: 'rotate' | 'pan' | 'zoom'): Vector {
    const { owner } = this;
    if (action === 'zoom') return new Vector(1, owner.pageUpDownZoomSensitivity);
    if (action === 'pan') return new Vector(owner.leftRightPanSensitivity, owner.upDownPanSensitivity);
    return new Vector(owner.leftRightRotationSensitivity, owner.upDownRotationSensitivity);
  }

  protected override animateTo(...args: Parameters<OrbitController['animateTo']>): void {
    this.owner.pushCameraSetting();
    super.animateTo(...args);
  }

  private get zoomsByDistance(): boolean {
    return this.rig.isOrthographic || this.owner.cameraMode === 'Inspect';
  }

  private animateMove(move: (camera: MovableCamera) => void, time: number): void {
    this.animateTo(this.rig.poseAfter(move), time);
  }

  private raise(event: string): void {
    for (const source of new Set([this.owner, this.owner.eventSource])) raiseEvent(source, event);
  }

  /** The drags that only Helix has. */
  private ownDrag(action: Action | undefined, at: Point | undefined): Drag | undefined {
    const { viewport, owner } = this;
    if (action === 'fieldOfView' && owner.isChangeFieldOfViewEnabled && !this.rig.isOrthographic)
      return {
        move: ({ y }) =>
          this.scaleFieldOfView(Math.exp(y * FIELD_OF_VIEW_PER_UNIT), owner.cameraMode !== 'FixedPosition'),
      };
    if (action !== 'zoomRectangle' || !at || !this.settings.zooms || !this.settings.pans) return undefined;
    let rect = rectBetween(at, at);
    return {
      move: (_, to = at) => adorn(viewport, rectangleMark((rect = rectBetween(at, to)))),
      end: (isCompleted) => {
        if (!isCompleted || Math.min(rect.width, rect.height) < MIN_ZOOM_RECTANGLE) return;
        this.rig.pose = this.rig.poseAfter((camera) =>
          CameraHelper.zoomToRectangle(camera, viewport, rect, 0),
        );
        this.raise('ZoomedByRectangle');
      },
    };
  }

  private markCenter(action: Action | undefined, at: Point): void {
    const { rig, settings, viewport } = this;
    if ((action !== 'rotate' && action !== 'zoom') || this.owner.cameraMode !== 'Inspect') return;
    const center =
      action === 'zoom' ? (settings.zoomsToPointer ? 'pointer' : undefined) : settings.rotationCenter;
    const target = rig.camera.transformMatrix.transform(targetOf(rig.pose));
    const seen =
      center === 'pointer' && rig.surfaceAt(at)
        ? at
        : viewportPoint(viewport, center instanceof Object ? center : target);
    if (seen) adorn(viewport, targetMark(new Point(seen.x, seen.y)));
  }

  /** With `keepsTargetSize`, the camera moves along its line of sight so that the target stays the same size. */
  private scaleFieldOfView(factor: number, keepsTargetSize: boolean): void {
    const { rig, owner } = this;
    const { pose, camera } = rig;
    if (!(camera instanceof PerspectiveCamera) || !owner.isChangeFieldOfViewEnabled) return;
    const angle = clamp(camera.fieldOfView * factor, owner.minimumFieldOfView, owner.maximumFieldOfView);
    const look = keepsTargetSize
      ? pose.look.normalize().multiply(pose.width / 2 / Math.tan(toRadians(angle) / 2))
      : pose.look;
    batch(() => {
      // Setting the pose replaces a frozen camera, so the pose comes first.
      rig.pose = { ...pose, look, position: targetOf(pose).subtract(look) };
      setCurrentValue(rig.camera, 'fieldOfView', angle);
    });
  }

  /** Turns the scene as if the pointer rolled a ball that fills the viewport, to its corners. */
  private rollBall(from: Point, to: Point, about: Point3D | undefined): void {
    const { rig, viewport, settings } = this;
    const { pose } = rig;
    const { x, y, width, height } = viewport.viewRect;
    const radius = Math.hypot(width, height) / 2;
    const [start, end] = [from, to].map((point) => {
      const [right, up] = [(point.x - x - width / 2) / radius, (y + height / 2 - point.y) / radius];
      const outward = Math.sqrt(Math.max(0, 1 - right ** 2 - up ** 2));
      return rightOf(pose)
        .multiply(right)
        .add(pose.up.multiply(up))
        .subtract(pose.look.normalize().multiply(outward));
    });
    // Helix turns the scene five times as far as the ball.
    const degrees = 5 * settings.rotationSensitivity * Vector3D.angleBetween(start, end);
    rig.pose = rotated(pose, Vector3D.crossProduct(start, end), -degrees, about ?? targetOf(pose));
  }
}
