import { Point } from '../../math/index.js';
import { Control } from '../core/control.js';
import { KeyboardRouter } from './keyboard-router.js';
import type {
  InputElement,
  InputEventArgs,
  MouseButton,
  PointerEventArgs,
  PointerInput,
  WheelInput,
} from './events.js';
import { positionIn, pointerTargetAt } from './positions.js';
import { canReceiveInput, pointerRoute, routeFrom, setState } from './route.js';

/** The mouse, or one finger. */
interface Device {
  readonly kind: 'Mouse' | 'Touch';
  /** The latest input, or undefined while the pointer is outside the picture. */
  last?: PointerInput;
  over: readonly InputElement[];
  captured?: InputElement;
}

type Details = Omit<PointerEventArgs, keyof InputEventArgs>;

const DOUBLE_CLICK_MILLISECONDS = 500;

/** How far a pointer may move between press and release and still count as a click. */
export function clickTolerance({ touchId }: PointerInput): number {
  return touchId === undefined ? 4 : 12;
}

/** Turns what pointers do into WPF's routed events, with hover and capture. */
export class InputRouter extends KeyboardRouter {
  private readonly mouse: Device = { kind: 'Mouse', over: [] };
  private readonly touches = new Map<number, Device>();
  /** The finger that also acts as the mouse. */
  private promoted: number | undefined = undefined;
  private buttons: readonly MouseButton[] = [];
  private lastClick: { at: Point; time: number; button: MouseButton; count: number } | undefined = undefined;

  /** The element that has captured the mouse. */
  get captured(): InputElement | undefined {
    return this.mouse.captured;
  }

  /** The innermost element that the mouse is over. */
  get directlyOver(): InputElement | undefined {
    return this.mouse.over.at(0);
  }

  /** The CSS cursor that the control under the mouse asks for, if it is over one. */
  get cursor(): string | undefined {
    const under = this.mouse.over.flatMap((element) =>
      this.behaviours.filter(({ type }) => element instanceof type),
    );
    return under.length > 0 ? (under.find(({ cursor }) => cursor)?.cursor ?? 'default') : undefined;
  }

  protected get clickCount(): number {
    return this.lastClick?.count ?? 1;
  }

  /** @internal */
  stateOf(button: MouseButton): 'Pressed' | 'Released' {
    return this.buttons.includes(button) ? 'Pressed' : 'Released';
  }

  /** @internal The mouse's position, as an event's `getPosition` gives it. Undefined outside the picture. */
  mousePosition(relativeTo?: InputElement): Point | undefined {
    return this.mouse.last && this.detailsOf(this.mouse.last, {}).getPosition(relativeTo);
  }

  /** Sends all the events of the mouse, or of one finger, to an element. With no element, releases the capture. */
  capture(element?: InputElement, touchId?: number): void {
    const device = touchId === undefined ? this.mouse : this.touches.get(touchId);
    const before = device?.captured;
    if (!device || before === element) return;
    device.captured = element;
    // The element may have been disabled since it took the capture, and must still get the event.
    if (before) this.send([...new Set([before, ...routeFrom(before)])], [`Lost${device.kind}Capture`]);
    this.send(routeFrom(element), [`Got${device.kind}Capture`]);
    if (device.last) this.moveDevice(device, device.last);
  }

  pointerDown(pointer: PointerInput): boolean {
    const { touchId, button = 'Left' } = pointer;
    if (this.touches.size === 0) this.countClick(pointer);
    if (touchId !== undefined) {
      const finger: Device = { kind: 'Touch', over: [] };
      this.touches.set(touchId, finger);
      if (this.sendFrom(finger, pointer, ['TouchDown'])) return true;
      if (this.touches.size > 1) return false;
      this.promoted = touchId;
    }
    this.buttons = [...new Set([...this.buttons, button])];
    const details = this.moveDevice(this.mouse, pointer);
    const route = this.mouse.over;
    if (button === 'Left') this.focus(route.find((element) => this.takesFocus(element)));
    const args = { ...details, button, changedButton: button, clickCount: this.clickCount };
    const handled = this.sendPair(route, buttonEvents(button, 'Down'), args);
    for (const control of this.clickCount === 2 ? route : []) {
      if (control instanceof Control)
        this.send([control], ['MouseDoubleClick'], args, { originalSource: route[0] });
    }
    return handled;
  }

  pointerMove(pointer: PointerInput): boolean {
    const finger = this.fingerOf(pointer);
    if (finger && this.sendFrom(finger, pointer, ['TouchMove'])) return true;
    return this.isMouse(pointer) && this.sendFrom(this.mouse, pointer, ['MouseMove']);
  }

  pointerUp(pointer: PointerInput): boolean {
    const { button = 'Left' } = pointer;
    const finger = this.fingerOf(pointer);
    let handled = finger !== undefined && this.sendFrom(finger, pointer, ['TouchUp']);
    if (this.isMouse(pointer)) {
      this.buttons = this.buttons.filter((held) => held !== button);
      const more = { button, changedButton: button, clickCount: this.clickCount };
      handled = this.sendFrom(this.mouse, pointer, buttonEvents(button, 'Up'), more) || handled;
    }
    if (finger) this.endPointer(pointer);
    return handled;
  }

  /** The pointer has left the picture, or the platform has taken it away, as for scrolling. Nothing is clicked. */
  pointerLeave(pointer: PointerInput): void {
    this.endPointer(pointer);
  }

  wheel(wheel: WheelInput): boolean {
    return this.sendFrom(this.mouse, wheel, ['MouseWheel']);
  }

  /** Also updates hovering, because elements can move under a mouse that is still. */
  override refresh(): void {
    super.refresh();
    const { mouse } = this;
    if (mouse.captured && !canReceiveInput(mouse.captured, this.root)) this.capture();
    else if (mouse.last) this.moveDevice(mouse, mouse.last);
  }

  /** Releases every pointer and the focus. */
  stop(): void {
    for (const touchId of [...this.touches.keys(), undefined]) this.endPointer({ at: [0, 0], touchId });
    this.keysDown.clear();
    this.focus();
  }

  protected countClick(pointer: PointerInput): void {
    const { button = 'Left', time = performance.now() } = pointer;
    const [at, last] = [Point.from(pointer.at), this.lastClick];
    const isRepeat =
      last?.button === button &&
      time - last.time < DOUBLE_CLICK_MILLISECONDS &&
      at.subtract(last.at).length <= 2 * clickTolerance(pointer);
    this.lastClick = { at, time, button, count: isRepeat ? last.count + 1 : 1 };
  }

  protected endPointer(pointer: PointerInput): void {
    const { touchId } = pointer;
    for (const device of [this.fingerOf(pointer), this.isMouse(pointer) && this.mouse]) {
      if (!device) continue;
      device.last = undefined;
      if (device === this.mouse) [this.buttons, this.promoted] = [[], undefined];
      this.capture(undefined, device === this.mouse ? undefined : touchId);
      this.hover(device, [], this.detailsOf(pointer, {}));
    }
    if (touchId !== undefined) this.touches.delete(touchId);
  }

  private fingerOf({ touchId }: PointerInput): Device | undefined {
    return touchId === undefined ? undefined : this.touches.get(touchId);
  }

  private isMouse({ touchId }: PointerInput): boolean {
    return touchId === undefined || touchId === this.promoted;
  }

  private sendFrom(device: Device, pointer: PointerInput, names: Names, more?: object): boolean {
    const details = this.moveDevice(device, pointer);
    return this.sendPair(device.over, names, { ...details, ...more });
  }

  private moveDevice(device: Device, pointer: PointerInput): Details {
    device.last = pointer;
    this.noteModifiers(pointer);
    const details = this.detailsOf(pointer, pointerTargetAt(this.root, Point.from(pointer.at)));
    this.hover(device, device.captured ? routeFrom(device.captured) : details.elementsUnder, details);
    return details;
  }

  private detailsOf(pointer: PointerInput, { target, hit }: ReturnType<typeof pointerTargetAt>): Details {
    const at = Point.from(pointer.at);
    return {
      ...pointer,
      touchId: pointer.touchId,
      hit,
      elementsUnder: pointerRoute(target, hit),
      buttons: this.buttons,
      leftButton: this.stateOf('Left'),
      middleButton: this.stateOf('Middle'),
      rightButton: this.stateOf('Right'),
      getPosition: (element) => (element ? (positionIn(element, at) ?? new Point(NaN, NaN)) : at),
    };
  }

  private hover(device: Device, route: readonly InputElement[], details: Details): void {
    const before = device.over;
    device.over = route;
    const raise = (element: InputElement, change: 'Enter' | 'Leave'): void => {
      if (device === this.mouse) setState(element, 'isMouseOver', change === 'Enter');
      this.send([element], [`${device.kind}${change}`], details);
    };
    for (const element of before) if (!route.includes(element)) raise(element, 'Leave');
    for (const element of route.toReversed()) if (!before.includes(element)) raise(element, 'Enter');
  }
}

type Names = Parameters<KeyboardRouter['send']>[1];

/** As in WPF, each element gets the event for the particular button before the general event. */
function buttonEvents(button: MouseButton, change: 'Down' | 'Up'): Names {
  return button === 'Middle' ? [`Mouse${change}`] : [`Mouse${button}Button${change}`, `Mouse${change}`];
}
