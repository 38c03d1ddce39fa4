// Billboards keep their size in pixels, so they have no bounds in the scene. A fit makes room for them on the screen.
import { Matrix3D } from '../math/index.js';
import type { Node3D } from './placed-models.js';
import { UIElement3D } from './ui-elements-3d.js';
import { type BillboardBox, Visual3D } from './visuals.js';

/** Calls back for each shown visual that has billboards, with the matrix from its parent's space, then `toTarget`. */
export function forEachBillboard(
  nodes: Iterable<Node3D>,
  visit: (visual: Visual3D, boxes: readonly BillboardBox[], fromParent: Matrix3D) => void,
  toTarget = Matrix3D.identity,
): void {
  for (const node of nodes) {
    if (!(node instanceof Visual3D) || (node instanceof UIElement3D && node.visibility !== 'Visible'))
      continue;
    const children = node.visual3DChildren;
    if (node.billboardBoxes) visit(node, node.billboardBoxes(), toTarget);
    if (children.length > 0) forEachBillboard(children, visit, node.transformMatrix.append(toTarget));
  }
}

/** The boxes of all the billboards among some nodes, with their positions in the space that `toTarget` leads to. */
export function billboardBoxesOf(
  nodes: Iterable<Node3D>,
  toTarget?: Matrix3D,
  isWanted?: (visual: Visual3D) => boolean,
): BillboardBox[] {
  const placed: BillboardBox[] = [];
  const add = (visual: Visual3D, boxes: readonly BillboardBox[], fromParent: Matrix3D): void => {
    if (isWanted && !isWanted(visual)) return;
    const { transform } = visual;
    const matrix = transform ? transform.value.append(fromParent) : fromParent;
    for (const { position, box } of boxes) placed.push({ position: matrix.transform(position), box });
  };
  forEachBillboard(nodes, add, toTarget);
  return placed.filter(({ position: { x, y, z } }) => Number.isFinite(x + y + z));
}
