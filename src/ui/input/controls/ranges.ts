import { clamp } from '../../../math/scalars.js';
import { setCurrentValue } from '../../../properties/binding/operations.js';
import { templatedParentOf } from '../../../properties/markup.js';
import { RepeatButton } from '../../controls/buttons.js';
import { RangeBase } from '../../controls/range-base.js';
import { ScrollBar } from '../../controls/scroll-bar.js';
import { ScrollViewer } from '../../controls/scroll-viewer.js';
import { Slider } from '../../controls/slider.js';
import { Thumb, Track } from '../../controls/track.js';
import type { UIElement } from '../../core/ui-element.js';
import type { Behaviour, PointerEventArgs } from '../events.js';
import { repeatWhileHeld } from './buttons.js';
import { routeFrom, setState } from '../route.js';

/** The values near `value` at which a slider may stop. */
function stopsNear({ minimum, maximum, ticks, tickFrequency }: Slider, value: number): number[] {
  const nearest = Math.round((value - minimum) / tickFrequency);
  const regular = tickFrequency > 0 ? [-1, 0, 1].map((i) => minimum + (nearest + i) * tickFrequency) : [];
  const marks = ticks.count > 0 ? [...ticks] : regular.map((mark) => Number(mark.toPrecision(15)));
  return [minimum, maximum, ...marks.filter((mark) => mark > minimum && mark < maximum)];
}

/**
 * Changes the value as the user does. With `isStep`, a snapping slider moves on to the next tick instead of snapping
 * back.
 */
export function moveRange(range: RangeBase, wanted: number, isStep = false): true {
  let value = clamp(wanted, range.minimum, range.maximum);
  if (Number.isNaN(value) || value === range.value) return true;
  if (range instanceof Slider && range.isSnapToTickEnabled) {
    const stops = [...stopsNear(range, value), ...stopsNear(range, range.value)];
    const ahead = stops.filter((stop) => !isStep || (stop - range.value) * (wanted - range.value) > 0);
    [value] = ahead.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  }
  const viewer = viewerOf(range);
  if (viewer) setCurrentValue(viewer, isHorizontal(range) ? 'horizontalOffset' : 'verticalOffset', value);
  else setCurrentValue(range, 'value', value);
  return true;
}

function viewerOf(range: RangeBase): ScrollViewer | undefined {
  const owner = templatedParentOf(range);
  return range instanceof ScrollBar && owner instanceof ScrollViewer ? owner : undefined;
}

function isHorizontal(element: RangeBase | Track): boolean {
  return Reflect.get(element, 'orientation') === 'Horizontal';
}

function step(range: RangeBase, direction: number, isLarge: boolean): true {
  const large = range instanceof ScrollBar && viewerOf(range) ? range.viewportSize : range.largeChange;
  const wanted = range.value + direction * (isLarge ? large : range.smallChange);
  return moveRange(range, Number(wanted.toPrecision(15)), true);
}

function trackOf(element: UIElement): Track | undefined {
  return element instanceof Track ? element : element.visualChildren.map(trackOf).find(Boolean);
}

/** The value that would put the middle of the thumb under the pointer. It may be out of range. */
function valueUnder(track: Track, event: PointerEventArgs): number {
  const { x, y } = event.getPosition(track);
  const { width, height } = track.renderSize;
  const fromMiddle = isHorizontal(track) ? x - width / 2 : y - height / 2;
  return (track.minimum + track.maximum) / 2 + fromMiddle * track.valuePerUnit;
}

export const rangeBehaviour: Behaviour<RangeBase> = {
  type: RangeBase,
  takesFocus: (range) => (range instanceof ScrollBar ? !viewerOf(range) : range.focusable),
  on: {
    PreviewMouseLeftButtonDown(range, event) {
      const track = trackOf(range);
      const jumps = range instanceof Slider ? range.isMoveToPointEnabled : event.shiftKey;
      if (!jumps || !track?.thumb || event.elementsUnder.includes(track.thumb)) return false;
      moveRange(range, valueUnder(track, event));
      return startDrag(track.thumb, event);
    },
    MouseLeftButtonDown(range, event) {
      const [track, button] = [trackOf(range), event.input.captured];
      if (!track || !(button instanceof RepeatButton)) return track !== undefined;
      const goal = valueUnder(track, event);
      const direction = Math.sign(goal - range.value);
      repeatWhileHeld(button, () => {
        if ((goal - range.value) * direction > 0) step(range, direction, button.parent === track);
      });
      return true;
    },
    DragStarted(range, event) {
      const track = trackOf(range);
      if (track) track.dragOffset = range.value - valueUnder(track, event);
    },
    DragDelta(range, event) {
      const track = trackOf(range);
      if (track) moveRange(range, valueUnder(track, event) + track.dragOffset);
    },
    KeyDown(range, { key }) {
      if (key === 'Home' || key === 'End')
        return moveRange(range, key === 'Home' ? range.minimum : range.maximum);
      const forwards = range instanceof Slider && range.isDirectionReversed ? -1 : 1;
      const up = range instanceof ScrollBar ? -1 : forwards;
      const directions: Record<string, number | undefined> = {
        ArrowRight: forwards,
        ArrowLeft: -forwards,
        ArrowUp: up,
        ArrowDown: -up,
        PageUp: up,
        PageDown: -up,
      };
      const direction = directions[key];
      return direction !== undefined && step(range, direction, key.startsWith('Page'));
    },
  },
};

function raiseDragEvent(thumb: Thumb, name: 'DragStarted' | 'DragDelta', event: PointerEventArgs): true {
  const at = event.getPosition(thumb);
  const { x, y } = at.subtract(thumb.dragOrigin ?? at);
  event.input.send(routeFrom(thumb), [name], { ...event, horizontalChange: x, verticalChange: y });
  return true;
}

function startDrag(thumb: Thumb, event: PointerEventArgs): true {
  event.input.capture(thumb);
  thumb.dragOrigin = event.getPosition(thumb);
  setState(thumb, 'isDragging', true);
  return raiseDragEvent(thumb, 'DragStarted', event);
}

export const thumbBehaviour: Behaviour<Thumb> = {
  type: Thumb,
  on: {
    MouseLeftButtonDown: startDrag,
    MouseMove: (thumb, event) => thumb.isDragging && raiseDragEvent(thumb, 'DragDelta', event),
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
