import { CameraControls } from './camera/camera-controls.js';
import type { KeyInput, PointerInput, WheelInput } from './events.js';
import { InputRouter } from './router.js';

/** All of a window's input: its elements are asked first, and the camera gets what they leave. */
export class WindowInput extends InputRouter {
  readonly camera = new CameraControls(this.root);
  /** Turn it off for a scene in which nothing listens: finding what is under the pointer in a large one is costly. */
  routesPointers = true;

  override pointerDown(pointer: PointerInput): boolean {
    const isRouted = this.routesPointers && !this.camera.isDragging;
    if (!isRouted) this.countClick(pointer);
    if ((isRouted && super.pointerDown(pointer)) || this.captured) return true;
    return this.camera.pointerDown(pointer, this.clickCount);
  }

  override pointerMove(pointer: PointerInput): boolean {
    if (this.captured) this.camera.pointerLeave(pointer);
    if (!this.camera.pointerMove(pointer)) return this.routesPointers && super.pointerMove(pointer);
    // A drag of the camera is no click on what it began over.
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
