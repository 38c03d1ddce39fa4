import { Point, type Point3D, Vector } from '../../../math/index.js';
import { hitTestElements } from '../../core/hit-test.js';
import type { UIElement } from '../../core/ui-element.js';
import { Viewport3D } from '../../core/viewport-3d.js';
import { type KeyInput, NOTCH, type PointerInput, type WheelInput } from '../events.js';
import { isHitTestVisible, positionIn } from '../positions.js';
import { clickTolerance } from '../router.js';
import { CameraController } from './controller.js';
import { Motion, STARTING_SPEED } from './motion.js';
import { CameraRig, hasMovableCamera } from './rig.js';
import { gestureOf, settingsFor } from './settings.js';

/** The state of a gesture, from the first pointer going down to the last pointer coming up. */
interface Gesture {
  readonly controller: CameraController;
  readonly first: PointerInput;
  readonly pointers: Map<number | undefined, Point>;
  readonly drag: ((change: Vector) => void) | undefined;
  readonly click: (time: number) => unknown;
  /** The latest pointer positions, which give the speed at release. */
  recentMoves: { at: Point; time: number }[];
  isDragging: boolean;
  pinch?: { anchor: Point3D | undefined };
}

const MILLISECONDS = { step: 160, inertia: 700, velocityWindow: 80 };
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

const timeOf = ({ time }: { time?: number }): number => time ?? performance.now();

/** A viewport's rig outlives any one CameraControls, so that the Home key still returns to the first pose. */
const rigs = new WeakMap<Viewport3D, CameraRig>();

function viewportsIn(element: UIElement): Viewport3D[] {
  if (element.visibility !== 'Visible' || !element.isHitTestVisible) return [];
  return element instanceof Viewport3D ? [element] : element.visualChildren.flatMap(viewportsIn);
}

/** Orbit, pan and zoom for the viewports in a window. Each input method returns whether it handled the input. */
export class CameraControls {
  /** Whether viewports that have no gestures of their own get the orbit gestures. */
  orbits = false;
  readonly motion = new Motion();
  private gesture: Gesture | undefined = undefined;
  private lastUsed: Viewport3D | undefined = undefined;
  private lastWheel: { at: Point; time: number; anchor: Point3D | undefined } | undefined = undefined;

  constructor(private readonly root: UIElement) {}

  /** Whether there is a camera that the user may move. */
  get isAvailable(): boolean {
    return viewportsIn(this.root).some(
      (viewport) => hasMovableCamera(viewport) && settingsFor(viewport, this.orbits),
    );
  }

  get isDragging(): boolean {
    return this.gesture?.isDragging ?? false;
  }

  get pointerCount(): number {
    return this.gesture?.pointers.size ?? 0;
  }

  /** Whether a click at the pointer would choose a view, as on a view cube. */
  hasViewAt(pointer: PointerInput): boolean {
    const controller = this.controllerUnder(pointer);
    return controller?.viewAt(this.positionOf(pointer, controller)) !== undefined;
  }

  pointerDown(pointer: PointerInput, clickCount: number): boolean {
    const { gesture } = this;
    const { touchId, button = 'Left' } = pointer;
    if (gesture) {
      if (touchId === undefined || gesture.pointers.size > 1) return false;
      gesture.pointers.set(touchId, this.positionOf(pointer, gesture.controller));
      return (gesture.isDragging = true);
    }
    const controller = this.controllerUnder(pointer);
    if (!controller) return false;
    const at = this.positionOf(pointer, controller);
    const actionOf = (click: string) => controller.settings.actions.get(gestureOf(pointer, button + click));
    const view = button === 'Left' ? controller.viewAt(at) : undefined;
    const clickAction = clickCount === 2 ? actionOf('DoubleClick') : actionOf('Click');
    const drag = controller.dragFrom(touchId !== undefined || view ? 'rotate' : actionOf('Click'), at);
    if (!drag && !clickAction && touchId === undefined) return false;
    const click = (time: number) =>
      view ? controller.face(view, time) : controller.runAction(clickAction, time, at);
    this.motion.stop();
    this.lastUsed = controller.viewport;
    const pointers = new Map([[touchId, at]]);
    this.gesture = { controller, first: pointer, pointers, drag, click, recentMoves: [], isDragging: false };
    return true;
  }

  pointerMove(pointer: PointerInput): boolean {
    const { gesture } = this;
    const before = gesture?.pointers.get(pointer.touchId);
    if (!gesture || !before) return false;
    const at = this.positionOf(pointer, gesture.controller);
    gesture.isDragging ||= at.subtract(before).length > clickTolerance(pointer);
    if (!gesture.isDragging) return false;
    gesture.pointers.set(pointer.touchId, at);
    const other = [...gesture.pointers].find(([id]) => id !== pointer.touchId)?.[1];
    if (other) this.pinch(gesture, before, at, other);
    else gesture.drag?.(at.subtract(before));
    const time = timeOf(pointer);
    // The previous position is kept however old it is, so that a speed can be computed after a slow frame.
    const recent = gesture.recentMoves.filter(
      (step, i, all) => time - step.time < MILLISECONDS.velocityWindow || i === all.length - 1,
    );
    gesture.recentMoves = other ? [] : [...recent, { at, time }];
    return true;
  }

  pointerUp(pointer: PointerInput): boolean {
    const { gesture } = this;
    const isOurs =
      pointer.touchId !== undefined || (pointer.button ?? 'Left') === (gesture?.first.button ?? 'Left');
    if (!gesture || !isOurs || !this.pointerLeave(pointer)) return false;
    if (!gesture.isDragging) gesture.click(timeOf(pointer));
    else if (!this.gesture) this.startInertia(gesture, timeOf(pointer));
    return true;
  }

  pointerLeave({ touchId }: PointerInput): boolean {
    const { gesture } = this;
    if (!gesture?.pointers.delete(touchId)) return false;
    gesture.pinch = undefined;
    if (gesture.pointers.size === 0) this.gesture = undefined;
    return true;
  }

  /** Returns false at the limits of the zoom, so that the page scrolls instead. */
  wheel(wheel: WheelInput): boolean {
    const controller = this.controllerUnder(wheel);
    if (!controller) return false;
    const [at, time, last] = [this.positionOf(wheel, controller), timeOf(wheel), this.lastWheel];
    const isSameScroll = last?.at.equals(at) && time - last.time < MILLISECONDS.step;
    const anchor = isSameScroll ? last?.anchor : controller.zoomAnchorAt(at);
    this.lastWheel = { at, time, anchor };
    return this.zoom(controller, wheel.delta / NOTCH, time, anchor);
  }

  keyDown(key: KeyInput & { readonly time?: number }): boolean {
    const viewports = viewportsIn(this.root);
    const controller = this.firstController([
      ...viewports.filter((each) => each === this.lastUsed),
      ...viewports,
    ]);
    if (!controller) return false;
    const time = timeOf(key);
    if (controller.runAction(controller.settings.actions.get(gestureOf(key, key.key)), time)) return true;
    if (key.ctrlKey || key.metaKey || key.altKey) return false;
    const [arrow, notches] = [ARROWS[key.key], ZOOM_KEYS[key.key]];
    if (notches) return this.zoom(controller, notches, time);
    const drag = controller.dragFrom(key.shiftKey ? 'pan' : 'rotate');
    if (!arrow || !drag) return false;
    const change = key.shiftKey
      ? new Vector(...arrow).multiply(KEY_PAN)
      : controller.degreesAsDrag(...arrow).multiply(KEY_DEGREES);
    // A held key repeats some thirty times a second.
    const size = key.repeat ? 0.25 : 1;
    this.motion.tween(time, MILLISECONDS.step, (from, to) => drag(change.multiply(size * (to - from))));
    return true;
  }

  private zoom(
    { rig, settings }: CameraController,
    notches: number,
    time: number,
    anchor?: Point3D,
  ): boolean {
    const factor = ZOOM_PER_NOTCH ** (notches * settings.zoomSensitivity);
    if (!settings.zooms || Math.abs(rig.allowedZoom(factor) - 1) < 1e-9) return false;
    this.motion.tween(time, MILLISECONDS.step, (from, to) => rig.zoom(factor ** (to - from), anchor));
    return true;
  }

  /** Zooms and pans after one of two fingers has moved, so that the point between the fingers stays between them. */
  private pinch(gesture: Gesture, from: Point, to: Point, other: Point): void {
    const { rig, settings } = gesture.controller;
    const middle = other.add(from.subtract(other).multiply(0.5));
    const { anchor } = (gesture.pinch ??= { anchor: rig.surfaceAt(middle) ?? rig.planePointAt(middle) });
    const factor = from.subtract(other).length / to.subtract(other).length;
    if (settings.zooms && factor > 0 && factor < Infinity)
      rig.zoom(factor, settings.pans ? anchor : undefined);
    if (settings.pans) rig.pan(to.subtract(from).multiply(0.5), anchor);
  }

  private startInertia({ controller, drag, recentMoves, first }: Gesture, time: number): void {
    const [oldest, newest] = [recentMoves.at(0), recentMoves.at(-1)];
    const action =
      controller.settings.actions.get(gestureOf(first, `${first.button ?? 'Left'}Click`)) ?? 'rotate';
    if (
      !drag ||
      !oldest ||
      !newest ||
      action !== 'rotate' ||
      !controller.settings.hasInertia ||
      this.motion.isReduced
    )
      return;
    if (time - newest.time > MILLISECONDS.velocityWindow || newest.time === oldest.time) return;
    const speed = newest.at
      .subtract(oldest.at)
      .multiply(1 / Math.max(time - oldest.time, MILLISECONDS.velocityWindow / 4));
    const distance = speed.multiply(MILLISECONDS.inertia / STARTING_SPEED);
    this.motion.tween(time, MILLISECONDS.inertia, (from, to) => drag(distance.multiply(to - from)));
  }

  private positionOf({ at }: PointerInput, { viewport }: CameraController): Point {
    return positionIn(viewport, Point.from(at)) ?? new Point();
  }

  private controllerUnder({ at }: PointerInput): CameraController | undefined {
    const elements = hitTestElements(this.root, at, isHitTestVisible).map(({ element }) => element);
    return this.firstController(elements.filter((element) => element instanceof Viewport3D));
  }

  private firstController(viewports: readonly Viewport3D[]): CameraController | undefined {
    for (const viewport of viewports) {
      const settings = hasMovableCamera(viewport) && settingsFor(viewport, this.orbits);
      if (!settings) continue;
      const rig = rigs.get(viewport) ?? new CameraRig(viewport);
      rigs.set(viewport, rig);
      return new CameraController(rig, settings, this.motion);
    }
    return undefined;
  }
}
