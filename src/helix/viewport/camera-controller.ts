import { InputError } from '../../diagnostics/index.js';
import {
  Point,
  type Point3D,
  type Point3DLike,
  type PointLike,
  type Rect,
  Vector,
  Vector3D,
  type Vector3DLike,
} from '../../math/index.js';
import { setCurrentValue } from '../../properties/binding/operations.js';
import { batch } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import { boolean, declareClass, double, instanceOf, int32, nullable } from '../../properties/index.js';
import { Dispatcher } from '../../properties/dispatcher.js';
import { selfAndAncestors } from '../../properties/tree.js';
import { ProjectionCamera } from '../../scene/cameras.js';
import { Grid } from '../../ui/core/grid.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';
import type { CameraHost } from '../../ui/input/camera/controller.js';
import { Motion } from '../../ui/input/camera/motion.js';
import { rightOf } from '../../ui/input/camera/pose.js';
import { CameraRig, hasMovableCamera } from '../../ui/input/camera/rig.js';
import { actionsFrom, ORBIT } from '../../ui/input/camera/settings.js';
import { CameraHelper, CameraSetting } from '../helpers/camera-helper.js';
import { vector } from '../visuals/value-types.js';
import { adorn, rectangleMark, targetMark } from './adorners.js';
import { GESTURES, inputBindingsProperty, setting, sharedCameraProperties } from './camera-properties.js';
import { brushProperty } from './captions.js';
import { HelixGestures } from './helix-gestures.js';
import type { HelixViewport3D } from './helix-viewport.js';
import { CameraCommand, listenForBindings } from './input-bindings.js';

const HISTORY_LENGTH = 100;
/** Helix multiplies a speed by the inertia factor once in this many milliseconds. */
const INERTIA_STEP = 12;
/** Helix turns a force into a speed of this many times the force each second. */
const SPEED_PER_FORCE = 40;
/** A zoom of 1 scales the view by this much. */
const ZOOM_BASE = 2.5;

/** A spin ends below this speed, in units per second. */
const MIN_SPIN = 0.1;

const optionalCamera = nullable(instanceOf(ProjectionCamera));

/** Moves a viewport's camera, for the user or for code. A HelixViewport3D has one; a plain Viewport3D can be given one. */
export class CameraController
  extends declareClass('CameraController', Grid, {
    ...sharedCameraProperties(),
    inputBindings: inputBindingsProperty(),
    /** Transparent, so that the controller takes the pointer where the scene is empty. */
    background: brushProperty('Transparent'),
    viewport: setting(nullable(instanceOf(Viewport3D)), null),
    /** The default is the viewport's camera. Gestures always move the viewport's. */
    camera: setting(optionalCamera, null),
    /** What `resetCamera` goes back to. */
    defaultCamera: setting(optionalCamera, null),
    enabled: setting(boolean, true),
    inertiaFactor: setting(double, 0.9),
    maximumFieldOfView: setting(double, 160),
    modelUpDirection: setting(vector, [0, 0, 1]),
    moveSensitivity: setting(double, 1),
    /** Has no effect, like `spinReleaseTime`. The spelling is Helix's. */
    rotataAroundClosestVertexComplexity: setting(int32, 5000),
    spinReleaseTime: setting(int32, 200),
  })
  implements CameraHost
{
  static readonly rotateCommand = new CameraCommand('rotate');
  static readonly panCommand = new CameraCommand('pan');
  static readonly zoomCommand = new CameraCommand('zoom');
  static readonly zoomRectangleCommand = new CameraCommand('zoomRectangle');
  static readonly zoomExtentsCommand = new CameraCommand('fit');
  static readonly changeFieldOfViewCommand = new CameraCommand('fieldOfView');
  static readonly changeLookAtCommand = new CameraCommand('lookAt');
  static readonly resetCameraCommand = new CameraCommand('reset');
  static readonly frontViewCommand = new CameraCommand('front');
  static readonly backViewCommand = new CameraCommand('back');
  static readonly leftViewCommand = new CameraCommand('left');
  static readonly rightViewCommand = new CameraCommand('right');
  static readonly topViewCommand = new CameraCommand('top');
  static readonly bottomViewCommand = new CameraCommand('bottom');

  private readonly history: CameraSetting[] = [];
  private rig: CameraRig | undefined = undefined;
  private helixViewport: HelixViewport3D | undefined = undefined;
  private endSpin: (() => void) | undefined = undefined;
  protected readonly bindingWatcher = listenForBindings(this);

  /** @internal The controller of a HelixViewport3D, whose settings follow the viewport's. */
  static of(viewport: HelixViewport3D): CameraController {
    const controller = new CameraController({ viewport });
    controller.helixViewport = viewport;
    const shared = [
      ...Object.keys(sharedCameraProperties()),
      'defaultCamera',
      'maximumFieldOfView',
      'modelUpDirection',
    ];
    for (const [name, source = name] of [
      ...shared.map((each) => [each]),
      ['inertiaFactor', 'cameraInertiaFactor'],
    ]) {
      const update = () =>
        controller
          .cell(controller.propertyNamed(name))
          .set(ValueLayer.parentTemplate, viewport.getValue(source));
      viewport.cell(viewport.propertyNamed(source)).observe(update);
      update();
    }
    return controller;
  }

  /** The camera that the methods move. Throws if there is none. */
  get actualCamera(): ProjectionCamera {
    const { viewport } = this;
    if (!this.camera && viewport?.camera?.isFrozen)
      setCurrentValue(viewport, 'camera', viewport.camera.clone());
    const camera = this.camera ?? viewport?.camera;
    if (camera instanceof ProjectionCamera) return camera;
    throw new InputError('this CameraController has no camera to move', {
      wayOut: 'Give it a Viewport with a perspective or orthographic camera.',
    });
  }

  get isActive(): boolean {
    return this.enabled && this.viewport !== null && hasMovableCamera(this.viewport);
  }

  get cameraPosition(): Point3D {
    return this.actualCamera.position;
  }

  set cameraPosition(position: Point3DLike) {
    this.actualCamera.position = position;
  }

  get cameraLookDirection(): Vector3D {
    return this.actualCamera.lookDirection;
  }

  set cameraLookDirection(direction: Vector3DLike) {
    this.actualCamera.lookDirection = direction;
  }

  get cameraUpDirection(): Vector3D {
    return this.actualCamera.upDirection;
  }

  set cameraUpDirection(direction: Vector3DLike) {
    this.actualCamera.upDirection = direction;
  }

  /** The end of the camera's LookDirection. Setting this turns the camera. */
  get cameraTarget(): Point3D {
    return this.cameraPosition.add(this.cameraLookDirection);
  }

  set cameraTarget(target: Point3D) {
    this.cameraLookDirection = target.subtract(this.cameraPosition);
  }

  /** @internal The milliseconds in which inertia loses all but 1/e of its speed. */
  get decayTime(): number {
    return this.inertiaFactor < 1 ? -INERTIA_STEP / Math.log(Math.max(this.inertiaFactor, 0)) : Infinity;
  }

  /** @internal How far inertia carries a force of 1, in all. */
  get forceFactor(): number {
    return this.isInertiaEnabled && this.decayTime < Infinity ? (SPEED_PER_FORCE * this.decayTime) / 1000 : 1;
  }

  /** Moves the camera right, up and forward. Like the other forces, this goes at once to where inertia would end. */
  addMoveForce(...force: [dx: number, dy: number, dz: number] | [delta: Vector3D]): void {
    const delta = Vector3D.from(force.length === 1 ? force[0] : force);
    this.perform(this.isMoveEnabled)?.walk(delta.multiply(this.forceFactor));
  }

  /** Pans by thousandths of the distance to the target, as a drag right and down would, or by a vector in world space. */
  addPanForce(...force: [dx: number, dy: number] | [pan: Vector3D]): void {
    const rig = this.perform(this.isPanEnabled && this.cameraMode !== 'FixedPosition')?.rig;
    if (!rig) return;
    const { pose } = rig;
    const pan =
      force.length === 1
        ? force[0]
        : rightOf(pose)
            .multiply(-force[0])
            .add(pose.up.multiply(force[1]))
            .multiply(pose.look.length / 1000);
    rig.pose = { ...pose, position: pose.position.add(pan.multiply(this.forceFactor)) };
  }

  /** Turns the camera as a drag right and down would. */
  addRotateForce(dx: number, dy: number): void {
    this.perform(this.isRotationEnabled)?.turnBy(new Vector(dx, dy).multiply(this.forceFactor));
  }

  /** Zooms out, or with a negative force in. `zoomOrigin` keeps its place in the picture. */
  addZoomForce(delta: number, zoomOrigin?: Point3D): void {
    // Helix gives a zoom a fifth of the speed that it gives the other forces.
    const total = this.isInertiaEnabled ? (delta * this.forceFactor) / 5 : delta;
    this.perform(this.isZoomEnabled)?.zoom(ZOOM_BASE ** (total * this.zoomSensitivity), zoomOrigin);
  }

  /** Scales the view by 2.5 to the power of `delta`. */
  zoom(delta: number): void {
    this.perform(this.isZoomEnabled)?.zoom(ZOOM_BASE ** (Math.max(delta, -0.5) * this.zoomSensitivity));
  }

  /** Turns the camera about its target. The animation time is 500 milliseconds by default. */
  changeDirection(
    lookDirection: Vector3DLike,
    ...rest: [animationTime?: number] | [upDirection: Vector3DLike, animationTime?: number]
  ): void {
    const [up, time = 500] =
      typeof (rest[0] ?? 0) === 'number'
        ? [this.cameraUpDirection, rest[0] as number | undefined]
        : (rest as [Vector3DLike, number?]);
    if (this.perform(this.isRotationEnabled))
      CameraHelper.changeDirection(this.actualCamera, lookDirection, up, time);
  }

  lookAt(target: Point3DLike, animationTime = 0): void {
    if (this.perform(this.isPanEnabled)) CameraHelper.lookAt(this.actualCamera, target, animationTime);
  }

  /** Fits the sphere around the scene into the view. */
  zoomExtents(animationTime = 200): void {
    const viewport = this.perform(this.isZoomEnabled)?.viewport;
    if (viewport) CameraHelper.zoomExtents(this.actualCamera, viewport, animationTime);
  }

  /** Goes to DefaultCamera, or without one to Helix's starting direction with the scene fitted. */
  resetCamera(): void {
    const viewport = this.perform(
      this.isZoomEnabled && this.isRotationEnabled && this.isPanEnabled,
    )?.viewport;
    if (!viewport) return;
    const { actualCamera, defaultCamera } = this;
    batch(() => {
      if (defaultCamera) CameraHelper.copyTo(defaultCamera, actualCamera);
      else CameraHelper.zoomExtents(CameraHelper.reset(actualCamera), viewport);
    });
  }

  resetCameraUpDirection(): void {
    this.cameraUpDirection = this.modelUpDirection;
  }

  /** Remembers the camera for `restoreCameraSetting`. Each gesture and method does this first. */
  pushCameraSetting(): void {
    if (this.history.push(new CameraSetting(this.actualCamera)) > HISTORY_LENGTH) this.history.shift();
  }

  /** Undoes the latest move, as the Backspace key does. Returns false if there is none. */
  restoreCameraSetting(): boolean {
    const previous = this.history.pop();
    previous?.updateCamera(this.actualCamera);
    return previous !== undefined;
  }

  /** Keeps turning the camera on the scene's clock, as if the pointer moved at a speed in units per second. */
  startSpin(speed: Vector, _position?: Point, aroundPoint?: Point3D): void {
    this.stopSpin();
    const dispatcher = Dispatcher.of([...selfAndAncestors(this.viewport ?? this)].at(-1) ?? this);
    let [velocity, before] = [speed, dispatcher.time];
    this.endSpin = dispatcher.rendering.add((_, { renderingTime }) => {
      const seconds = renderingTime - before;
      before = renderingTime;
      if (this.isRotationEnabled) this.atOnce()?.turnBy(velocity.multiply(seconds), aroundPoint);
      if (!this.infiniteSpin) velocity = velocity.multiply(Math.exp((-1000 * seconds) / this.decayTime));
      if (!(velocity.length > MIN_SPIN)) this.stopSpin();
    });
  }

  stopSpin(): void {
    this.endSpin?.();
    this.endSpin = undefined;
  }

  /** Draws a rectangle over the viewport. Helix's two colours are accepted, and have no effect. */
  showRectangle(rect: Rect, color1?: unknown, color2?: unknown): void;
  showRectangle(rect: Rect): void {
    if (this.viewport) adorn(this.viewport, rectangleMark(rect));
  }

  updateRectangle(rect: Rect): void {
    if (this.viewport?.onRenderAbove) this.showRectangle(rect);
  }

  hideRectangle(): void {
    if (this.viewport) adorn(this.viewport);
  }

  /** Draws cross-hairs over the viewport, if ShowCameraTarget is on. */
  showTargetAdorner(position: PointLike): void {
    if (this.viewport && this.showCameraTarget) adorn(this.viewport, targetMark(Point.from(position)));
  }

  hideTargetAdorner(): void {
    this.hideRectangle();
  }

  /** @internal Runs a command's action at once. */
  runCameraAction(action: string): void {
    this.atOnce()?.runAction(action, 0);
  }

  /** @internal The element that raises the controller's events too. */
  get eventSource(): CameraController | HelixViewport3D {
    return this.helixViewport ?? this;
  }

  /** @internal */
  createCameraHandler(motion: Motion, orbits: boolean): HelixGestures | undefined {
    const { viewport, helixViewport } = this;
    if (!viewport || !this.isActive) return undefined;
    if (this.rig?.viewport !== viewport) this.rig = new CameraRig(viewport, this);
    const bindings = [...this.inputBindings, ...(helixViewport?.inputBindings ?? [])];
    const own = actionsFrom([
      ...Object.entries(GESTURES).map(
        ([name, [, action]]) => [helixViewport?.getValue(name), action] as const,
      ),
      ...bindings.flatMap(({ gestureText, command }) =>
        command instanceof CameraCommand ? [[gestureText, command.action] as const] : [],
      ),
    ]);
    return new HelixGestures(
      this,
      this.rig,
      motion,
      new Map([...(orbits ? ORBIT.actions : []), ...own]),
      orbits,
    );
  }

  private atOnce(): HelixGestures | undefined {
    return this.createCameraHandler(Object.assign(new Motion(), { isReduced: true }), false);
  }

  /** Begins a move that code asks for. Returns undefined if the move is not allowed. */
  private perform(isAllowed: boolean): HelixGestures | undefined {
    const gestures = isAllowed ? this.atOnce() : undefined;
    if (gestures) this.pushCameraSetting();
    return gestures;
  }
}
