import { CameraControls } from './camera/camera-controls.js';
import type { KeyInput, PointerInput, WheelInput } from './events.js';
import { routeFrom } from './route.js';
import { InputRouter } from './router.js';

/** All of a window's input. Elements get each event first, and the camera gets the events that they do not handle. */
export class WindowInput extends InputRouter {
  readonly camera = new CameraControls(this.root);
  /** Set this to false for a scene with no handlers, because hit testing a large scene on every move is slow. */
  routesPointers = true;

  override pointerDown(pointer: PointerInput): boolean {
    const isRouted = this.routesPointers && !this.camera.isDragging;
    if (!isRouted) this.countClick(pointer);
    const isHandled = isRouted && super.pointerDown(pointer);
    // A press gives Helix's viewport the focus, so that its key handlers and bindings work.
    if (isRouted && !this.focused)
      this.focus(routeFrom(this.directlyOver).find((element) => 'createCameraHandler' in element));
    if (isHandled || this.captured) return true;
    return this.camera.pointerDown(pointer, this.clickCount);
  }

  override pointerMove(pointer: PointerInput): boolean {
    if (this.captured) this.camera.pointerLeave(pointer);
    if (!this.camera.pointerMove(pointer)) return this.routesPointers && super.pointerMove(pointer);
    // Dragging the camera must not click the element on which the drag began.
    this.endPointer(pointer);
    return true;
  }

  override pointerUp(pointer: PointerInput): boolean {
    const isRouted = this.routesPointers && !this.camera.isDragging;
    const isTaken = this.camera.pointerUp(pointer);
    if (!isRouted) this.endPointer(pointer);
    return (isRouted && super.pointerUp(pointer)) || isTaken;
  }

  override pointerLeave(pointer: PointerInput): void {
    this.camera.pointerLeave(pointer);
    super.pointerLeave(pointer);
  }

  override wheel(wheel: WheelInput, mayZoom = true): boolean {
    return (this.routesPointers && super.wheel(wheel)) || (mayZoom && this.camera.wheel(wheel));
  }

  /** The camera has the keys while no control has the focus. */
  override keyDown(key: KeyInput): boolean {
    const isInControl = this.behaviours.some(({ type }) => this.focused instanceof type);
    return super.keyDown(key) || (!isInControl && this.camera.keyDown(key));
  }

  override stop(): void {
    this.camera.motion.stop();
    super.stop();
  }
}
