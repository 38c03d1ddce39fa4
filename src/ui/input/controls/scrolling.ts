import { clamp } from '../../../math/scalars.js';
import { setCurrentValue } from '../../../properties/binding/operations.js';
import { templatedParentOf } from '../../../properties/markup.js';
import { ScrollViewer } from '../../controls/scroll-viewer.js';
import { type Behaviour, NOTCH } from '../events.js';

const LINE = 16;
const LINES_PER_NOTCH = 3;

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
