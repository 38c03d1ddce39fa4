import { Point, type Point3D, Vector } from '../../../math/index.js';
import { hitTestElements } from '../../core/hit-test.js';
import type { UIElement } from '../../core/ui-element.js';
import { Viewport3D } from '../../core/viewport-3d.js';
import { type KeyInput, NOTCH, type PointerInput, type WheelInput } from '../events.js';
import { isHitTestVisible, positionIn } from '../positions.js';
import { clickSlack } from '../router.js';
import { Driver } from './driver.js';
import { Motion, STARTING_SPEED } from './motion.js';
import { CameraRig, hasMovableCamera } from './rig.js';
import { gestureOf, settingsFor } from './settings.js';

/** From the first pointer going down to the last one coming up. */
interface Gesture {
  readonly driver: Driver;
  readonly first: PointerInput;
  readonly pointers: Map<number | undefined, Point>;
  readonly drag: ((change: Vector) => void) | undefined;
  readonly click: (time: number) => unknown;
  /** The latest moves, for the speed at which it is let go. */
  trail: { at: Point; time: number }[];
  isDragging: boolean;
  pinch?: { anchor: Point3D | undefined };
}

const MILLISECONDS = { step: 160, coast: 700, trail: 80 };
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

/** They outlive any one set of controls, so that Home stays where it was. */
const rigs = new WeakMap<Viewport3D, CameraRig>();

function viewportsIn(element: UIElement): Viewport3D[] {
  if (element.visibility !== 'Visible' || !element.isHitTestVisible) return [];
  return element instanceof Viewport3D ? [element] : element.visualChildren.flatMap(viewportsIn);
}

/** Orbit, pan and zoom for the viewports in a window. Each method for input tells whether it took it. */
export class CameraControls {
  /** Whether viewports without gestures of their own get these. */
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

  /** Whether a click there would choose a view, as on a view cube. */
  hasViewAt(pointer: PointerInput): boolean {
    const driver = this.driverUnder(pointer);
    return driver?.viewAt(this.placeOf(pointer, driver)) !== undefined;
  }

  pointerDown(pointer: PointerInput, clickCount: number): boolean {
    const { gesture } = this;
    const { touchId, button = 'Left' } = pointer;
    if (gesture) {
      if (touchId === undefined || gesture.pointers.size > 1) return false;
      gesture.pointers.set(touchId, this.placeOf(pointer, gesture.driver));
      return (gesture.isDragging = true);
    }
    const driver = this.driverUnder(pointer);
    if (!driver) return false;
    const at = this.placeOf(pointer, driver);
    const actionOf = (click: string) => driver.settings.actions.get(gestureOf(pointer, button + click));
    const view = button === 'Left' ? driver.viewAt(at) : undefined;
    const jump = clickCount === 2 ? actionOf('DoubleClick') : actionOf('Click');
    const drag = driver.dragFrom(touchId !== undefined || view ? 'turn' : actionOf('Click'), at);
    if (!drag && !jump && touchId === undefined) return false;
    const click = (time: number) => (view ? driver.face(view, time) : driver.jump(jump, time, at));
    this.motion.stop();
    this.lastUsed = driver.viewport;
    const pointers = new Map([[touchId, at]]);
    this.gesture = { driver, first: pointer, pointers, drag, click, trail: [], isDragging: false };
    return true;
  }

  pointerMove(pointer: PointerInput): boolean {
    const { gesture } = this;
    const before = gesture?.pointers.get(pointer.touchId);
    if (!gesture || !before) return false;
    const at = this.placeOf(pointer, gesture.driver);
    gesture.isDragging ||= at.subtract(before).length > clickSlack(pointer);
    if (!gesture.isDragging) return false;
    gesture.pointers.set(pointer.touchId, at);
    const other = [...gesture.pointers].find(([id]) => id !== pointer.touchId)?.[1];
    if (other) this.pinch(gesture, before, at, other);
    else gesture.drag?.(at.subtract(before));
    const time = timeOf(pointer);
    // After a stall, the move before still tells the speed.
    const recent = gesture.trail.filter(
      (step, i, all) => time - step.time < MILLISECONDS.trail || i === all.length - 1,
    );
    gesture.trail = other ? [] : [...recent, { at, time }];
    return true;
  }

  pointerUp(pointer: PointerInput): boolean {
    const { gesture } = this;
    const isOurs =
      pointer.touchId !== undefined || (pointer.button ?? 'Left') === (gesture?.first.button ?? 'Left');
    if (!gesture || !isOurs || !this.pointerLeave(pointer)) return false;
    if (!gesture.isDragging) gesture.click(timeOf(pointer));
    else if (!this.gesture) this.coast(gesture, timeOf(pointer));
    return true;
  }

  pointerLeave({ touchId }: PointerInput): boolean {
    const { gesture } = this;
    if (!gesture?.pointers.delete(touchId)) return false;
    gesture.pinch = undefined;
    if (gesture.pointers.size === 0) this.gesture = undefined;
    return true;
  }

  /** At the limits of the zoom it leaves the wheel to the page. */
  wheel(wheel: WheelInput): boolean {
    const driver = this.driverUnder(wheel);
    if (!driver) return false;
    const [at, time, last] = [this.placeOf(wheel, driver), timeOf(wheel), this.lastWheel];
    const goesOn = last?.at.equals(at) && time - last.time < MILLISECONDS.step;
    const anchor = goesOn ? last?.anchor : driver.zoomAnchorAt(at);
    this.lastWheel = { at, time, anchor };
    return this.zoom(driver, wheel.delta / NOTCH, time, anchor);
  }

  keyDown(key: KeyInput & { readonly time?: number }): boolean {
    const viewports = viewportsIn(this.root);
    const driver = this.firstDriver([...viewports.filter((each) => each === this.lastUsed), ...viewports]);
    if (!driver) return false;
    const time = timeOf(key);
    if (driver.jump(driver.settings.actions.get(gestureOf(key, key.key)), time)) return true;
    if (key.ctrlKey || key.metaKey || key.altKey) return false;
    const [arrow, notches] = [ARROWS[key.key], ZOOM_KEYS[key.key]];
    if (notches) return this.zoom(driver, notches, time);
    const drag = driver.dragFrom(key.shiftKey ? 'pan' : 'turn');
    if (!arrow || !drag) return false;
    const change = key.shiftKey
      ? new Vector(...arrow).multiply(KEY_PAN)
      : driver.degreesAsDrag(...arrow).multiply(KEY_DEGREES);
    // A held key repeats some thirty times a second.
    const size = key.repeat ? 0.25 : 1;
    this.motion.glide(time, MILLISECONDS.step, (from, to) => drag(change.multiply(size * (to - from))));
    return true;
  }

  private zoom({ rig, settings }: Driver, notches: number, time: number, anchor?: Point3D): boolean {
    const factor = ZOOM_PER_NOTCH ** (notches * settings.zoomSensitivity);
    if (!settings.zooms || Math.abs(rig.allowedZoom(factor) - 1) < 1e-9) return false;
    this.motion.glide(time, MILLISECONDS.step, (from, to) => rig.zoom(factor ** (to - from), anchor));
    return true;
  }

  /** One of two fingers has moved. What lay between them stays between them. */
  private pinch(gesture: Gesture, from: Point, to: Point, other: Point): void {
    const { rig, settings } = gesture.driver;
    const middle = other.add(from.subtract(other).multiply(0.5));
    const { anchor } = (gesture.pinch ??= { anchor: rig.surfaceAt(middle) ?? rig.planePointAt(middle) });
    const factor = from.subtract(other).length / to.subtract(other).length;
    if (settings.zooms && factor > 0 && factor < Infinity)
      rig.zoom(factor, settings.pans ? anchor : undefined);
    if (settings.pans) rig.pan(to.subtract(from).multiply(0.5), anchor);
  }

  private coast({ driver, drag, trail, first }: Gesture, time: number): void {
    const [oldest, newest] = [trail.at(0), trail.at(-1)];
    const action = driver.settings.actions.get(gestureOf(first, `${first.button ?? 'Left'}Click`)) ?? 'turn';
    if (
      !drag ||
      !oldest ||
      !newest ||
      action !== 'turn' ||
      !driver.settings.hasInertia ||
      this.motion.isReduced
    )
      return;
    if (time - newest.time > MILLISECONDS.trail || newest.time === oldest.time) return;
    const speed = newest.at
      .subtract(oldest.at)
      .multiply(1 / Math.max(time - oldest.time, MILLISECONDS.trail / 4));
    const way = speed.multiply(MILLISECONDS.coast / STARTING_SPEED);
    this.motion.glide(time, MILLISECONDS.coast, (from, to) => drag(way.multiply(to - from)));
  }

  private placeOf({ at }: PointerInput, { viewport }: Driver): Point {
    return positionIn(viewport, Point.from(at)) ?? new Point();
  }

  private driverUnder({ at }: PointerInput): Driver | undefined {
    const elements = hitTestElements(this.root, at, isHitTestVisible).map(({ element }) => element);
    return this.firstDriver(elements.filter((element) => element instanceof Viewport3D));
  }

  private firstDriver(viewports: readonly Viewport3D[]): Driver | undefined {
    for (const viewport of viewports) {
      const settings = hasMovableCamera(viewport) && settingsFor(viewport, this.orbits);
      if (!settings) continue;
      const rig = rigs.get(viewport) ?? new CameraRig(viewport);
      rigs.set(viewport, rig);
      return new Driver(rig, settings, this.motion);
    }
    return undefined;
  }
}
