// Draws a tile's triangles in the order of their passes, with one optimisation. WPF draws a model's back side
// before its front side, which usually hides the back. So where both sides are solid, the front is drawn first and
// the back is only depth-tested. If any of the back shows or ties, both sides are then drawn in WPF's order.
import { entryFromPass, frontPassOf, passOf } from './entries';
import { updateOccluders } from './occlusion';
import { BEFORE_FRONT } from './pass';
import { drawEntries, IN_ORDER, TEST_ONLY } from './raster';

/** Draws a back side and the front side that follows. Returns the next entry to draw. */
function drawBothSides(back: usize, multisampled: bool): usize {
  const backPass = passOf(back);
  const frontPass = frontPassOf(back);
  const front = entryFromPass(back, frontPass);
  if (!front || passOf(front) != frontPass) return drawEntries(back, IN_ORDER, frontPass, 0);
  const after = drawEntries(front, IN_ORDER, frontPass + 1, 0);
  updateOccluders(multisampled);
  const shown = drawEntries(back, TEST_ONLY, backPass + 1, 0);
  return passOf(shown) == backPass ? drawEntries(shown, IN_ORDER, frontPass + 1, 0) : after;
}

/** Draws a tile's entries from `entry` on, up to the jobs that must be sorted. */
export function drawInOrder(entry: usize, multisampled: bool): void {
  while (entry && (entry = drawEntries(entry, IN_ORDER, i32.MAX_VALUE, BEFORE_FRONT)))
    entry = drawBothSides(entry, multisampled);
}
