import type { Point } from '../../math/index.js';
import { addHandler } from '../../properties/routed-events.js';
import type { InputElement, PointerEventArgs } from '../../ui/input/events.js';

/** What to do during a drag. Points are in the element's coordinates, which for a 3D element are its viewport's. */
export interface DragSteps {
  move(at: Point): void;
  /** Gets no point if the drag was interrupted. */
  end?(at?: Point): void;
}

/** Captures the mouse from a MouseDown event, and follows the pointer until a button goes up or the capture is lost. */
export function followDrag(element: InputElement, down: PointerEventArgs, steps: DragSteps): void {
  const finish = (at?: Point): void => {
    for (const stop of stops) stop();
    if (down.input.captured === element) down.input.capture();
    steps.end?.(at);
  };
  down.handled = true;
  down.input.capture(element);
  const stops = [
    addHandler(element, 'MouseMove', (event) => steps.move(event.getPosition(element))),
    addHandler(element, 'MouseUp', (event) => finish(event.getPosition(element))),
    addHandler(element, 'LostMouseCapture', () => finish()),
  ];
}
