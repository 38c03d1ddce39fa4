import type { Limits } from '../../diagnostics/index.js';
import { Matrix, Rect } from '../../math/index.js';
import type { Geometry3D } from '../../scene/index.js';
import { layersOf } from '../../scene/materials.js';
import { projectedBounds } from '../../scene/projected-box.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import type { ViewportContent } from '../../scene/visuals.js';
import { FlatTree } from './flat-tree.js';
import { prepareMesh } from './frame-mesh.js';

/** The rectangle around the meshes that a viewport draws when its view fills `rect`. It may reach beyond that. */
export function viewportBounds({ camera, children }: ViewportContent, rect: Rect, limits: Limits): Rect {
  if (!camera || !(rect.width > 0 && rect.height > 0)) return Rect.empty;
  checkSceneSize(children.items, limits);
  const tree = new FlatTree(children.items);
  tree.update(camera.getViewMatrix(), -1);
  const projection = camera.getProjectionMatrix(rect.width / rect.height);
  let bounds = Rect.empty;
  for (const [instance, { geometry, material, backMaterial }] of tree.models.entries()) {
    if (layersOf(material).length + layersOf(backMaterial).length === 0) continue;
    const toPlane = tree.matrixOf(tree.nodeOfInstance[instance]).append(projection);
    bounds = bounds.union(projectedBounds(prepareMesh(geometry as Geometry3D).bounds, toPlane));
  }
  const { x, y, width, height } = rect;
  return new Matrix(width / 2, 0, 0, -height / 2, x + width / 2, y + height / 2).transformBounds(bounds);
}
