import type { Point } from '../../../math/index.js';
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
import { type Behaviour, NOTCH, type PointerEventArgs } from '../events.js';
import { routeFrom, setState } from '../route.js';
import { repeatWhileHeld } from './buttons.js';

const grips = new WeakMap<Thumb, Point>();

function announceDrag(thumb: Thumb, name: 'DragStarted' | 'DragDelta', event: PointerEventArgs): true {
  const at = event.getPosition(thumb);
  const { x, y } = at.subtract(grips.get(thumb) ?? at);
  event.input.send(routeFrom(thumb), [name], { ...event, horizontalChange: x, verticalChange: y });
  return true;
}

function startDrag(thumb: Thumb, event: PointerEventArgs): true {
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

/** The values near `value` at which a slider may stop. */
function stopsNear({ minimum, maximum, ticks, tickFrequency }: Slider, value: number): number[] {
  const nearest = Math.round((value - minimum) / tickFrequency);
  const regular = tickFrequency > 0 ? [-1, 0, 1].map((i) => minimum + (nearest + i) * tickFrequency) : [];
  const marks = ticks.count > 0 ? [...ticks] : regular.map((mark) => Number(mark.toPrecision(15)));
  return [minimum, maximum, ...marks.filter((mark) => mark > minimum && mark < maximum)];
}

/** Changes the value as the user does. After a step, a slider that snaps does not fall back to where it was. */
export function moveRange(range: RangeBase, wanted: number, isStep = false): true {
  let value = clamp(wanted, range.minimum, range.maximum);
  if (Number.isNaN(value) || value === range.value) return true;
  if (range instanceof Slider && range.isSnapToTickEnabled) {
    const stops = [...stopsNear(range, value), ...stopsNear(range, range.value)];
    const ahead = stops.filter((stop) => !isStep || (stop - range.value) * (wanted - range.value) > 0);
    [value] = ahead.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  }
  const viewer = viewerOf(range);
  if (viewer) setCurrentValue(viewer, isLevel(range) ? 'horizontalOffset' : 'verticalOffset', value);
  else setCurrentValue(range, 'value', value);
  return true;
}

function viewerOf(range: RangeBase): ScrollViewer | undefined {
  const owner = templatedParentOf(range);
  return range instanceof ScrollBar && owner instanceof ScrollViewer ? owner : undefined;
}

function isLevel(element: RangeBase | Track): boolean {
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
  const fromMiddle = isLevel(track) ? x - width / 2 : y - height / 2;
  return (track.minimum + track.maximum) / 2 + fromMiddle * track.valuePerUnit;
}

/** How far the value was from the one under the pointer when the drag began. */
const dragOffsets = new WeakMap<RangeBase, number>();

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
      if (track) dragOffsets.set(range, range.value - valueUnder(track, event));
    },
    DragDelta(range, event) {
      const track = trackOf(range);
      if (track) moveRange(range, valueUnder(track, event) + (dragOffsets.get(range) ?? 0));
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

const LINE = 16;
const LINES_PER_NOTCH = 3;

/** Whether it moved. At its end it leaves the wheel to what is around it. */
export function scrollBy(viewer: ScrollViewer, across: number, down: number): boolean {
  const sides = [
    ['horizontalOffset', across, viewer.scrollableWidth],
    ['verticalOffset', down, viewer.scrollableHeight],
  ] as const;
  let hasMoved = false;
  for (const [name, change, most] of sides) {
    const before = clamp(viewer[name], 0, most);
    const after = clamp(before + change, 0, most);
    if (after !== before) setCurrentValue(viewer, name, after);
    hasMoved ||= after !== before;
  }
  return hasMoved;
}

export const scrollViewerBehaviour: Behaviour<ScrollViewer> = {
  type: ScrollViewer,
  takesFocus: (viewer) => !templatedParentOf(viewer) && viewer.scrollableWidth + viewer.scrollableHeight > 0,
  on: {
    MouseWheel: (viewer, { delta }) => scrollBy(viewer, 0, (-delta / NOTCH) * LINES_PER_NOTCH * LINE),
    KeyDown(viewer, { key, originalSource }) {
      const moves: Record<string, [number, number] | undefined> = {
        ArrowLeft: [-LINE, 0],
        ArrowRight: [LINE, 0],
        ArrowUp: [0, -LINE],
        ArrowDown: [0, LINE],
        PageUp: [0, -viewer.viewportHeight],
        PageDown: [0, viewer.viewportHeight],
        Home: [0, -Infinity],
        End: [0, Infinity],
      };
      const move = moves[key];
      return move && originalSource === viewer && scrollBy(viewer, ...move);
    },
  },
};
