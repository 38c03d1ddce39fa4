import { SolidColorBrush } from '../../paint/brushes/brush.js';
import { type Geometry3D, MeshGeometry3D } from '../../scene/index.js';
import { type Material, MaterialGroup, MaterialLayer } from '../../scene/materials.js';
import type { LevelsOfDetail } from '../../scene/models.js';
import type { FlatTree } from './flat-tree.js';
import { boxOf, type Frustum } from './frustum.js';
import { MATRIX_SIZE } from './layout.js';

/** Stands for a shape that is off screen, which is then never tessellated. */
const NO_MESH = /* @__PURE__ */ new MeshGeometry3D().freeze();

/** A texture lies differently on a coarser mesh, so only plain colours are drawn on one. */
function isPlain(material: Material | null): boolean {
  if (material instanceof MaterialGroup) return material.children.items.every(isPlain);
  return (
    !(material instanceof MaterialLayer) ||
    (material.brush instanceof SolidColorBrush && !material.surfaceWith)
  );
}

/** Chooses each instance's geometry: its model's own, or for a round shape the level of detail that its size needs. */
export class LevelChooser {
  /** By instance. A shape has an empty mesh until `choose` is called. */
  readonly geometries: Geometry3D[];
  private readonly shapes: { instance: number; levels: LevelsOfDetail; box: number[] }[] = [];

  constructor(private readonly tree: FlatTree) {
    this.geometries = tree.models.map((model, instance) => {
      const { levels } = model;
      if (!levels || !isPlain(model.material) || !isPlain(model.backMaterial))
        return model.geometry as Geometry3D;
      this.shapes.push({ instance, levels, box: boxOf(levels.bounds) });
      return NO_MESH;
    });
  }

  /** Without a frustum, every shape gets its full mesh. Returns true if any geometry has changed. */
  choose(frustum: Frustum | undefined): boolean {
    const { matrices: m, nodeOfInstance } = this.tree;
    let hasChanged = false;
    for (const { instance, levels, box } of this.shapes) {
      const at = MATRIX_SIZE * nodeOfInstance[instance];
      const geometry = frustum?.misses(m, at, box)
        ? NO_MESH
        : levelAt(levels, m, at, frustum?.pixelsPerUnit(m, at, box) ?? Infinity);
      hasChanged ||= geometry !== this.geometries[instance];
      this.geometries[instance] = geometry;
    }
    return hasChanged;
  }
}

/** The level for a model whose matrix is at `m[at]`, where a unit of view space spans `pixels`. */
function levelAt(levels: LevelsOfDetail, m: Float64Array, at: number, pixels: number): Geometry3D {
  // The dot products of different rows are zero unless the matrix shears. Adding them bounds the stretch in any direction.
  const [x, y, z] = [at, at + 4, at + 8];
  const [xy, xz, yz] = [rowProduct(m, x, y), rowProduct(m, x, z), rowProduct(m, y, z)];
  const across = Math.max(rowProduct(m, x, x) + xz, rowProduct(m, y, y) + yz) + xy;
  return levels.at(pixels * Math.sqrt(across), pixels * Math.sqrt(rowProduct(m, z, z) + xz + yz));
}

function rowProduct(m: Float64Array, first: number, second: number): number {
  return Math.abs(m[first] * m[second] + m[first + 1] * m[second + 1] + m[first + 2] * m[second + 2]);
}
