import type { Point } from '../../../math/index.js';
import { Thumb } from '../../controls/track.js';
import { type Behaviour, type PointerEventArgs } from '../events.js';
import { routeFrom, setState } from '../route.js';

const grips = new WeakMap<Thumb, Point>();

function announceDrag(thumb: Thumb, name: 'DragStarted' | 'DragDelta', event: PointerEventArgs): true {
  const at = event.getPosition(thumb);
  const { x, y } = at.subtract(grips.get(thumb) ?? at);
  event.input.send(routeFrom(thumb), [name], { ...event, horizontalChange: x, verticalChange: y });
  return true;
}

export function startDrag(thumb: Thumb, event: PointerEventArgs): true {
  event.input.capture(thumb);
  grips.set(thumb, event.getPosition(thumb));
  setState(thumb, 'isDragging', true);
  return announceDrag(thumb, 'DragStarted', event);
}

export const thumbBehaviour: Behaviour<Thumb> = {
  type: Thumb,
  on: {
    MouseLeftButtonDown: startDrag,
    MouseMove: (thumb, event) => thumb.isDragging && announceDrag(thumb, 'DragDelta', event),
    MouseLeftButtonUp(thumb, { input }) {
      if (!thumb.isDragging) return false;
      input.capture();
      return true;
    },
    LostMouseCapture(thumb, { input }) {
      if (!thumb.isDragging) return;
      setState(thumb, 'isDragging', false);
      input.send(routeFrom(thumb), ['DragCompleted']);
    },
  },
};
