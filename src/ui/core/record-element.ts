import type { DrawingContext, Group } from '../../paint/painter/drawing-context.js';
import { boundsOf } from './drawn-bounds.js';
import { clipTo, fillRect } from '../../paint/painter/fill.js';
import { asksForNearestNeighbor, RenderOptions } from '../../paint/render-options.js';
import type { UIElement } from './ui-element.js';

/** Draws an element and its children in the element's own coordinates, without its clips. */
export function drawContent(element: UIElement, context: DrawingContext): void {
  context.drawCached(element, () => element.onRender?.(context));
  if (context.push({ transform: element.childrenMatrix }))
    for (const child of element.drawnChildren) recordElement(child, context);
  context.pop();
  element.onRenderAbove?.(context);
}

/** The clips and masks around an element's content, outermost first. */
function effectsOf(element: UIElement): Group[] {
  const { clip, opacityMask } = element;
  const groups = element.layoutClips.flatMap(({ rect, toLocal }): Group[] =>
    toLocal ? [{ transform: toLocal, clip: rect }, { transform: toLocal.inverse }] : [{ clip: rect }],
  );
  if (clip) groups.push(clipTo(clip.outline));
  if (opacityMask) {
    const bounds = boundsOf((context) => drawContent(element, context));
    groups.push({ mask: (context) => fillRect(context, opacityMask, bounds) });
  }
  return groups;
}

/** Draws an element and its children in its parent's coordinates, with its transform, opacity, clips and mask. */
export function recordElement(element: UIElement, context: DrawingContext): void {
  if (element.visibility === 'Collapsed') return;
  const transform = element.visualMatrix;
  // A hidden element still counts towards bounds.
  const opacity = element.visibility === 'Hidden' ? 0 : element.opacity;
  const aliased = element.getValue(RenderOptions.edgeModeProperty) === 'Aliased';
  const groups = [
    { transform, opacity, aliased, nearestNeighbor: asksForNearestNeighbor(element) },
    ...effectsOf(element),
  ];
  context.drawUnlessRecursive(element, () => {
    const seen = groups.filter((group) => context.push(group));
    if (seen.length === groups.length) drawContent(element, context);
    groups.forEach(() => context.pop());
  });
}
