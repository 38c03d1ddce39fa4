import { UIElement } from '../../../ui/core/ui-element.js';
import { Viewport3D, Viewport3DVisual } from '../../../ui/core/viewport-3d.js';
import type { ViewportSnapshot } from '../../snapshot.js';
import { formatNumber } from '../../format.js';
import type { Violation } from '../violation.js';
import { setAll, formatAttributes } from '../edits.js';

function noSize(viewport: Viewport3D, isAlone: boolean): Violation {
  const { width, height } = viewport.viewRect;
  const attributes = {
    ...(!(width > 0) && { Width: formatNumber(Math.round((4 / 3) * height) || 400) }),
    ...(!(height > 0) && { Height: formatNumber(Math.round((3 / 4) * width) || 300) }),
  };
  const { parent } = viewport;
  const why =
    parent instanceof UIElement && viewport.width !== 0 && viewport.height !== 0
      ? `: it asks for no room, and its ${parent.typeName} gives it none`
      : '';
  const explain = () => ({
    cause: `this viewport is ${formatNumber(width)} by ${formatNumber(height)}${why}`,
    fix: `Set ${formatAttributes(attributes)}, or put it where it stretches, such as in a Grid.`,
    edits: setAll(viewport, attributes),
  });
  return { rule: 'viewport-no-size', at: viewport, severity: isAlone ? 'error' : 'warning', explain };
}

/** The viewports beneath a laid-out element that have content and no room. `isAlone` says that no other has any. */
export function* checkSizes(element: UIElement, isAlone: boolean): Generator<Violation> {
  if (element.visibility !== 'Visible') return;
  if (element instanceof Viewport3D && !(element instanceof Viewport3DVisual) && element.children.count > 0) {
    if (!element.containsPoint()) yield noSize(element, isAlone);
  }
  for (const child of element.visualChildren) yield* checkSizes(child, isAlone);
}

/** Such a viewport is often filled by code, so it is no error. */
export function emptyViewport({ viewport, tree }: ViewportSnapshot): Violation {
  const explain = () => ({
    cause: `this viewport has no ${tree.models.length ? 'mesh with a whole triangle' : 'model with a Geometry'} to draw`,
    fix: 'Add a GeometryModel3D with a MeshGeometry3D and a Material. Code-behind that would add one is not run.',
  });
  return { rule: 'no-models', at: viewport, severity: 'warning', explain };
}
