import { defaultLimits } from '../../diagnostics/index.js';
import { type Matrix3D, Point4D, Rect, type Rect3D, Size } from '../../math/index.js';
import { viewportMatrix } from '../../scene/hit-testing/camera-rays.js';
import { GeometryModel3D, type Model3D, Model3DGroup } from '../../scene/models.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import type { ViewportContent, Visual3D } from '../../scene/visuals.js';

/** The rectangle around the part of a box that lies between the near and far planes. */
function projectBox(box: Rect3D, toViewport: Matrix3D): Rect {
  const corners = box.corners.map(({ x, y, z }) => toViewport.transform(new Point4D(x, y, z, 1)));
  let bounds = Rect.empty;
  for (const [i, from] of corners.entries()) {
    // The corners along an edge have indices that differ in one bit.
    for (const to of [1, 2, 4].map((bit) => corners[i ^ bit])) {
      let [start, end] = [0, 1];
      for (const [a, b] of [
        [from.z, to.z],
        [from.w - from.z, to.w - to.z],
      ]) {
        if (a < 0) start = Math.max(start, b < 0 ? Infinity : a / (a - b));
        else if (b < 0) end = Math.min(end, a / (a - b));
      }
      const [x, y, w] = (['x', 'y', 'w'] as const).map(
        (part) => from[part] + start * (to[part] - from[part]),
      );
      if (start <= end && w > 0) bounds = bounds.union(new Rect(x / w, y / w));
    }
  }
  return bounds;
}

/** What WPF takes for the extent of a viewport in `rect`: the box of each mesh that has a material, projected. */
export function projectedBounds({ camera, children }: ViewportContent, rect: Rect): Rect {
  const view =
    camera && rect.width > 0 && rect.height > 0 && viewportMatrix(camera, new Size(rect.width, rect.height));
  if (!view) return Rect.empty;
  checkSceneSize(children.items, defaultLimits);
  let bounds = Rect.empty;
  const addModel = (model: Model3D, outer: Matrix3D): void => {
    const matrix = model.transformMatrix.append(outer);
    if (model instanceof Model3DGroup) for (const child of model.children.items) addModel(child, matrix);
    else if (model instanceof GeometryModel3D && (model.material ?? model.backMaterial)) {
      const box = model.geometry?.bounds;
      if (box && !box.isEmpty) bounds = bounds.union(projectBox(box, matrix));
    }
  };
  const addVisual = (visual: Visual3D, outer: Matrix3D): void => {
    const matrix = visual.transformMatrix.append(outer);
    if (visual.visual3DModel) addModel(visual.visual3DModel, matrix);
    for (const child of visual.visual3DChildren) addVisual(child, matrix);
  };
  for (const visual of children.items) addVisual(visual, view.translate([rect.x, rect.y, 0]));
  return bounds;
}
