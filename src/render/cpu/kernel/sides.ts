// Draws a tile's triangles in the order of their passes, but for one short cut. WPF draws a model's back
// before its front, which mostly hides it. So where both are solid the front goes first, and the back is only
// tested. If any of it shows, or ties, both are drawn in WPF's order after all.
import { frontPassOf, nextLink, passOf } from './links';
import { measureCover } from './occlusion';
import { BEFORE_FRONT } from './pass';
import { drawLinks, IN_ORDER, TEST_ONLY } from './raster';

/** Returns the link to go on with. */
function drawBothSides(back: usize, multisampled: bool): usize {
  const backPass = passOf(back);
  const frontPass = frontPassOf(back);
  let front = back;
  while (front && passOf(front) < frontPass) front = nextLink(front);
  if (!front || passOf(front) != frontPass) return drawLinks(back, IN_ORDER, frontPass, 0);
  const after = drawLinks(front, IN_ORDER, frontPass + 1, 0);
  measureCover(multisampled);
  const shown = drawLinks(back, TEST_ONLY, backPass + 1, 0);
  return passOf(shown) == backPass ? drawLinks(shown, IN_ORDER, frontPass + 1, 0) : after;
}

export function drawInOrder(link: usize, multisampled: bool): void {
  while (link && (link = drawLinks(link, IN_ORDER, i32.MAX_VALUE, BEFORE_FRONT)))
    link = drawBothSides(link, multisampled);
}
