import { Point, type Point3D } from '../../../math/index.js';
import { hitTestElements } from '../../core/hit-test.js';
import type { UIElement } from '../../core/ui-element.js';
import { Viewport3D } from '../../core/viewport-3d.js';
import { type KeyInput, NOTCH, type PointerInput, type WheelInput } from '../events.js';
import { gestureOf } from '../gestures.js';
import { isHitTestVisible, positionIn } from '../positions.js';
import { clickTolerance } from '../router.js';
import { type CameraHost, type Drag, OrbitController, STEP_MILLISECONDS } from './controller.js';
import { Motion } from './motion.js';
import { CameraRig, hasMovableCamera } from './rig.js';
import { settingsFor } from './settings.js';

/** The state of a gesture, from the first pointer going down to the last pointer coming up. */
interface Gesture {
  readonly controller: OrbitController;
  readonly first: PointerInput;
  readonly pointers: Map<number | undefined, Point>;
  readonly drag: Drag | undefined;
  readonly click: (time: number) => unknown;
  /** The latest pointer positions, which give the speed at release. */
  recentMoves: { at: Point; time: number }[];
  isDragging: boolean;
  pinch?: { anchor: Point3D | undefined };
}

/** The speed of a fling is measured over this many milliseconds. */
const VELOCITY_WINDOW = 80;

const timeOf = ({ time }: { time?: number }): number => time ?? performance.now();

/** A viewport's rig outlives any one CameraControls, so that the Home key still returns to the first pose. */
const rigs = new WeakMap<Viewport3D, CameraRig>();

/** The visible viewports and camera hosts within an element. */
function cameraElementsIn(element: UIElement): UIElement[] {
  if (element.visibility !== 'Visible' || !element.isHitTestVisible) return [];
  if (element instanceof Viewport3D) return [element];
  return [...(isHost(element) ? [element] : []), ...element.visualChildren.flatMap(cameraElementsIn)];
}

const isHost = (element: UIElement): element is UIElement & CameraHost => 'createCameraHandler' in element;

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
    return this.firstController(cameraElementsIn(this.root)) !== undefined;
  }

  /** The CSS cursor of the drag in progress, if it asks for one. */
  get cursor(): string | undefined {
    return this.gesture?.drag?.cursor;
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
    else gesture.drag?.move(at.subtract(before), at);
    const time = timeOf(pointer);
    // The previous position is kept however old it is, so that a speed can be computed after a slow frame.
    const recent = gesture.recentMoves.filter(
      (step, i, all) => time - step.time < VELOCITY_WINDOW || i === all.length - 1,
    );
    gesture.recentMoves = other ? [] : [...recent, { at, time }];
    return true;
  }

  pointerUp(pointer: PointerInput): boolean {
    const { gesture } = this;
    const isOurs =
      pointer.touchId !== undefined || (pointer.button ?? 'Left') === (gesture?.first.button ?? 'Left');
    if (!gesture || !isOurs || !this.release(pointer, true)) return false;
    if (!gesture.isDragging) gesture.click(timeOf(pointer));
    else if (!this.gesture) this.startInertia(gesture, timeOf(pointer));
    return true;
  }

  pointerLeave(pointer: PointerInput): boolean {
    return this.release(pointer, false);
  }

  /** Returns false at the limits of the zoom, so that the page scrolls instead. */
  wheel(wheel: WheelInput): boolean {
    const controller = this.controllerUnder(wheel);
    if (!controller) return false;
    const [at, time, last] = [this.positionOf(wheel, controller), timeOf(wheel), this.lastWheel];
    const isSameScroll = last?.at.equals(at) && time - last.time < STEP_MILLISECONDS;
    const anchor = isSameScroll ? last?.anchor : controller.zoomAnchorAt(at);
    this.lastWheel = { at, time, anchor };
    return controller.zoomByNotches(wheel.delta / NOTCH, time, anchor);
  }

  keyDown(key: KeyInput & { readonly time?: number }): boolean {
    const elements = cameraElementsIn(this.root);
    const controller = this.firstController([
      ...elements.filter((each) => each === this.lastUsed),
      ...elements,
    ]);
    return controller?.keyDown(key, timeOf(key)) ?? false;
  }

  private release({ touchId }: PointerInput, isCompleted: boolean): boolean {
    const { gesture } = this;
    if (!gesture?.pointers.delete(touchId)) return false;
    gesture.pinch = undefined;
    if (gesture.pointers.size > 0) return true;
    this.gesture = undefined;
    gesture.drag?.end?.(isCompleted && gesture.isDragging);
    return true;
  }

  /** Zooms and pans after one of two fingers has moved, so that the point between the fingers stays between them. */
  private pinch(gesture: Gesture, from: Point, to: Point, other: Point): void {
    const { rig, settings } = gesture.controller;
    const middle = other.add(from.subtract(other).multiply(0.5));
    const { anchor } = (gesture.pinch ??= { anchor: rig.surfaceAt(middle) ?? rig.planePointAt(middle) });
    const factor = from.subtract(other).length / to.subtract(other).length;
    if (settings.pinches && factor > 0 && factor < Infinity)
      gesture.controller.zoom(factor, settings.pans ? anchor : undefined);
    if (settings.pans) rig.pan(to.subtract(from).multiply(0.5), anchor);
  }

  private startInertia({ drag, recentMoves }: Gesture, time: number): void {
    const [oldest, newest] = [recentMoves.at(0), recentMoves.at(-1)];
    if (!oldest || !newest || this.motion.isReduced) return;
    if (time - newest.time > VELOCITY_WINDOW || newest.time === oldest.time) return;
    const duration = Math.max(time - oldest.time, VELOCITY_WINDOW / 4);
    drag?.coast?.(newest.at.subtract(oldest.at).multiply(1 / duration), time);
  }

  private positionOf({ at }: PointerInput, { viewport }: OrbitController): Point {
    return positionIn(viewport, Point.from(at)) ?? new Point();
  }

  private controllerUnder({ at }: PointerInput): OrbitController | undefined {
    const elements = hitTestElements(this.root, at, isHitTestVisible).map(({ element }) => element);
    return this.firstController(elements);
  }

  private firstController(elements: readonly UIElement[]): OrbitController | undefined {
    for (const element of elements) {
      const controller = element.isEnabled && this.controllerOf(element);
      if (controller) return controller;
    }
    return undefined;
  }

  private controllerOf(element: UIElement): OrbitController | undefined {
    if (isHost(element)) return element.createCameraHandler(this.motion, this.orbits);
    if (!(element instanceof Viewport3D && hasMovableCamera(element))) return undefined;
    const host = cameraElementsIn(this.root)
      .filter(isHost)
      .find(({ viewport }) => viewport === element);
    if (host) return this.controllerOf(host);
    const settings = settingsFor(element, this.orbits);
    if (!settings) return undefined;
    const rig = rigs.get(element) ?? new CameraRig(element);
    rigs.set(element, rig);
    return new OrbitController(rig, settings, this.motion);
  }
}
