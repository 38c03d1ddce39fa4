import type { Brush } from '../../paint/brushes/brush.js';
import type { Geometry } from '../../paint/drawing/geometry.js';
import { InputError } from '../../diagnostics/input-error.js';
import { Point, type PointLike, Rect, type Rect3D, type Vector } from '../../math/index.js';
import { viewRectMatrix } from '../../scene/viewport-matrix.js';
import { Ray3D } from '../../scene/hit-testing/index.js';
import { projectedBounds } from '../../scene/projected-box.js';
import { Viewport2DVisual3D } from '../../scene/viewport-2d-visual-3d.js';
import { selfAndVisualAncestors } from '../../scene/visual-tree.js';
import { boundsOfVisuals, Visual3D } from '../../scene/visuals.js';
import { drawContent } from '../core/record-element.js';
import { UIElement } from '../core/ui-element.js';
import { Viewport3D } from '../core/viewport-3d.js';
import { boundsOf } from '../core/drawn-bounds.js';
import { CallbackSearch } from './callback-search.js';
import {
  type HitTestFilterCallback,
  type HitTestResult,
  type HitTestResultCallback,
  PointHitTestParameters,
  RayHitTestParameters,
  type Visual,
} from './hit-test-types.js';

function childrenOf(visual: Visual): readonly Visual[] {
  if (visual instanceof Viewport2DVisual3D) return visual.visual instanceof UIElement ? [visual.visual] : [];
  if (visual instanceof Visual3D) return visual.visual3DChildren;
  if (!(visual instanceof Viewport3D)) return visual.visualChildren;
  return visual.visualChildren.length > 0
    ? [...visual.children, ...visual.visualChildren]
    : visual.children.items;
}

/** The topmost hit at a point in the element's own coordinates, or null. */
function hitTest(element: UIElement, point: PointLike): HitTestResult | null;
/** Tells `report` of every hit that `filter`, which may be null, lets through. */
function hitTest(
  element: UIElement,
  filter: HitTestFilterCallback | null,
  report: HitTestResultCallback,
  at: PointHitTestParameters,
): void;
function hitTest(
  visual: Visual3D,
  filter: HitTestFilterCallback | null,
  report: HitTestResultCallback,
  ray: RayHitTestParameters,
): void;
function hitTest(
  start: Visual,
  filter: HitTestFilterCallback | PointLike | null,
  report?: HitTestResultCallback,
  place?: PointHitTestParameters | RayHitTestParameters,
): HitTestResult | null {
  let first: HitTestResult | null = null;
  const keepFirst: HitTestResultCallback = (result) => {
    first = result;
    return 'Stop';
  };
  const search = report
    ? new CallbackSearch(filter as HitTestFilterCallback | null, report)
    : new CallbackSearch(null, keepFirst);
  place ??= new PointHitTestParameters(Point.from(filter as PointLike));
  if (start instanceof Visual3D && place instanceof RayHitTestParameters)
    search.alongRay(start, new Ray3D(place.origin, place.direction));
  else if (start instanceof UIElement && place instanceof PointHitTestParameters)
    search.fromElement(start, start.visualMatrix.transform(place.hitPoint));
  else {
    throw new InputError('these hit test parameters are the wrong kind for that visual', {
      wayOut:
        'Give PointHitTestParameters for a 2D element such as a Viewport3D, and RayHitTestParameters for a Visual3D.',
    });
  }
  return first;
}

/** The box around what a visual draws itself, in its own space. */
function getContentBounds(visual: Visual3D): Rect3D;
function getContentBounds(element: UIElement): Rect;
function getContentBounds(visual: Visual): Rect3D | Rect {
  return visual instanceof Visual3D
    ? visual.contentBounds
    : boundsOf((context) => visual.onRender?.(context));
}

/** The box around what a visual and its descendants draw, in its own space. */
function getDescendantBounds(visual: Visual3D): Rect3D;
function getDescendantBounds(element: UIElement): Rect;
function getDescendantBounds(visual: Visual): Rect3D | Rect {
  if (visual instanceof Visual3D) return visual.descendantBounds;
  if (!(visual instanceof Viewport3D)) return boundsOf((context) => drawContent(visual, context));
  // WPF projects the one box around the whole scene.
  const matrix = viewRectMatrix(visual.camera, visual.viewRect);
  return matrix ? projectedBounds(boundsOfVisuals(visual.children), matrix) : Rect.empty;
}

/** WPF's functions for the tree of 2D elements and 3D visuals. Elements must have been laid out, by `render` or `layOut`. */
export const VisualTreeHelper = {
  hitTest,
  getContentBounds,
  getDescendantBounds,
  /** A viewport is the parent of its 3D children, with no Viewport3DVisual between. */
  getParent: (visual: Visual): Visual | null =>
    (selfAndVisualAncestors(visual).at(1) as Visual | undefined) ?? null,
  getChildrenCount: (visual: Visual): number => childrenOf(visual).length,
  getChild(visual: Visual, index: number): Visual {
    const children = childrenOf(visual);
    if (index in children) return children[index];
    throw new InputError(
      `this ${visual.typeName} has ${children.length} children, so none at index ${index}`,
    );
  },
  getOffset: (element: UIElement): Vector => element.visualOffset,
  getClip: (element: UIElement): Geometry | null => element.clip,
  getOpacity: (element: UIElement): number => element.opacity,
  getOpacityMask: (element: UIElement): Brush | null => element.opacityMask,
} as const;
