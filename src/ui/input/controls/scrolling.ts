import { clamp } from '../../../math/scalars.js';
import { setCurrentValue } from '../../../properties/binding/operations.js';
import { templatedParentOf } from '../../../properties/markup.js';
import { ScrollViewer } from '../../controls/scroll-viewer.js';
import { Thumb } from '../../controls/track.js';
import { RangeBase } from '../../controls/range-base.js';
import { type Behaviour, NOTCH, type PointerEventArgs } from '../events.js';

const LINE = 16;
const LINES_PER_NOTCH = 3;
/** How far a finger moves before it scrolls. A browser starts to scroll the page at about 8, so this is less. */
const SWIPE_THRESHOLD = 6;

/** Scrolls, and returns whether the viewer moved. A viewer at its end therefore leaves the wheel to its ancestors. */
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

/** Scrolls the content with a finger. A swipe that cannot move the content is left to the ancestors and the page. */
function swipe(viewer: ScrollViewer, event: PointerEventArgs): boolean {
  const { input, touchId } = event;
  const [from, to] = [viewer.swipePoint, event.getPosition(viewer)];
  if (!from || input.captured instanceof Thumb || input.captured instanceof RangeBase) return false;
  const [across, down] = [from.x - to.x, from.y - to.y];
  const hasBegun = input.captured === viewer;
  if (!hasBegun && !(Math.hypot(across, down) >= SWIPE_THRESHOLD)) return false;
  // At first only the main direction counts, so that a sideways swipe is not taken by a vertical list.
  const isSideways = Math.abs(across) > Math.abs(down);
  const hasMoved = scrollBy(viewer, hasBegun || isSideways ? across : 0, hasBegun || !isSideways ? down : 0);
  viewer.swipePoint = hasBegun || hasMoved ? to : undefined;
  if (!hasBegun && hasMoved) {
    // The finger also acts as the mouse. Capturing both keeps the item under the finger from being clicked.
    input.capture(viewer, touchId);
    input.capture(viewer);
  }
  return hasBegun || hasMoved;
}

export const scrollViewerBehaviour: Behaviour<ScrollViewer> = {
  type: ScrollViewer,
  takesFocus: (viewer) => !templatedParentOf(viewer) && viewer.scrollableWidth + viewer.scrollableHeight > 0,
  on: {
    TouchDown: (viewer, event) => void (viewer.swipePoint = event.getPosition(viewer)),
    TouchMove: swipe,
    TouchLeave: (viewer) => void (viewer.swipePoint = undefined),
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
