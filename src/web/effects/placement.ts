// Chooses where in the document an overlay goes, so that whatever covers an element also covers its overlay.
import { ancestorsOf, clippingAncestorsOf, containsFixed, isInTopLayer, isStacked } from './layout.js';

/** A summary of an element's look that changes if a selector such as `:last-child` or `+` starts or stops matching. */
function lookOf(element: Element): string {
  const { background, border, borderRadius, color, margin, padding } = getComputedStyle(element);
  return [background, border, borderRadius, color, margin, padding, element.getAnimations().length].join();
}

/** Inserts the canvas, unless the page's selectors would then restyle its neighbours. Returns true if it is inserted. */
function tryInsert(canvas: Element, parent: ParentNode, next: Element | null): boolean {
  const previous = next ? next.previousElementSibling : parent.lastElementChild;
  const neighbours = [previous, next, next?.nextElementSibling].filter(
    (each): each is Element => Boolean(each) && !each?.matches('[data-viewport3d-overlay]'),
  );
  const look = (): string => neighbours.map(lookOf).join();
  const before = look();
  parent.insertBefore(canvas, next);
  if (look() === before) return true;
  canvas.remove();
  return false;
}

/** The outermost ancestor that would clip even a fixed canvas on its way to `destination`. */
function confiningAncestorOf(element: Element, destination: Element): Element | undefined {
  const ancestors = ancestorsOf(element);
  const container = ancestors.findIndex((node) => containsFixed(getComputedStyle(node)));
  if (container < 0) return undefined;
  return clippingAncestorsOf(element)
    .filter((node) => ancestors.indexOf(node) >= container && !node.contains(destination))
    .at(-1);
}

/**
 * Inserts a positioned canvas at an element's place in the painting order. `destination` is an element that the
 * canvas must be able to reach.
 */
export function insertAtLevelOf(canvas: HTMLElement, element: Element, destination?: Element): void {
  const start = (destination && confiningAncestorOf(element, destination)) ?? element;
  // The effect itself may have set the element's opacity, to hide the element.
  const isOrdinary = [start, ...start.querySelectorAll('*')].every(
    (each) => !isStacked(each, { ignoreOpacity: true }),
  );
  // Ordinary content is painted below everything positioned, so its canvas must come first among those.
  if (isOrdinary && !element.assignedSlot) {
    const parent = ancestorsOf(start).find((node) => node === document.body || isStacked(node));
    if (parent && !parent.shadowRoot && tryInsert(canvas, parent, parent.firstElementChild)) return;
  }
  let isOutside = start === element;
  for (const node of [element, ...ancestorsOf(element)]) {
    const parent = node.parentNode;
    if (isInTopLayer(node) || !parent || node === document.documentElement) break;
    const { zIndex } = getComputedStyle(node);
    if (zIndex !== 'auto') canvas.style.zIndex = zIndex;
    canvas.slot = node.slot;
    isOutside ||= node === start;
    if (isOutside && [node.nextElementSibling, null].some((next) => tryInsert(canvas, parent, next))) return;
  }
  canvas.popover = 'manual';
  document.documentElement.append(canvas);
  canvas.showPopover();
}
