import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import type { Matrix3D } from '../../math/index.js';
import { MeshGeometry3D, type Visual3D } from '../../scene/index.js';
import { layersOf } from '../../scene/materials.js';
import { MATERIAL_PARTS_PER_MODEL } from '../../scene/scene-size.js';
import { snapshotVersion } from '../../properties/changeable.js';
import type { ViewportContent } from '../../scene/visuals.js';
import type { Placement } from './capture.js';
import { isCulled, type Selection } from './culling.js';
import { FlatTree } from './flat-tree.js';
import { type Frame, primitiveCount } from './frame.js';
import type { Frustum } from './frustum.js';
import { Instances } from './instances.js';
import { NEGATE_NORMALS, PASS_FLAGS, PASS_MATRIX, PASS_MESH, PASS_PAINT, PASS_SIZE } from './layout.js';
import { packLights } from './lights.js';
import { Paints } from './paints.js';
import { sideFlags } from './passes.js';
import { deviceProjection, reversesWinding } from './projection.js';

/** Round shapes with no more triangles than this in all are quick to draw, and so keep exactly Helix's picture. */
const FEW_TRIANGLES = 250_000;

/**
 * Makes a viewport's Frames, with passes in WPF's order. A draw list lasts as long as the tree keeps its structure,
 * and each Frame updates only the values that changed.
 */
export class DrawList {
  readonly tree: FlatTree;
  readonly instances: Instances;
  readonly paints: Paints;
  /** The passes before their meshes and flags are known. Only NEGATE_NORMALS is set, which marks a back side. */
  private readonly passTemplate: Int32Array;
  private passes: Int32Array | undefined;
  private reversed = false;
  private view: Matrix3D | undefined;
  private updatedAt = -1;

  constructor(
    visuals: readonly Visual3D[],
    readonly selection: Selection,
  ) {
    this.tree = new FlatTree(visuals, selection);
    this.instances = new Instances(this.tree);
    this.paints = new Paints(this.instances);
    const passes: number[] = [];
    for (const [instance, model] of this.tree.models.entries()) {
      for (const [material, flags] of [
        [
          model.levels || model.geometry instanceof MeshGeometry3D ? model.backMaterial : null,
          NEGATE_NORMALS,
        ],
        [model.material, 0],
      ] as const) {
        for (const layer of layersOf(material)) {
          const at = passes.length;
          passes[at + PASS_MESH] = 0;
          passes[at + PASS_MATRIX] = instance;
          passes[at + PASS_PAINT] = this.paints.indexOf(layer, instance);
          passes[at + PASS_FLAGS] = flags;
        }
      }
    }
    this.passTemplate = Int32Array.from(passes);
  }

  /**
   * The current Frame, or undefined if nothing shows. `resized` says that the viewport's size or position in the
   * picture has changed.
   */
  frame(
    viewport: ViewportContent,
    placement: Placement,
    frustum: Frustum | undefined,
    resized: boolean,
  ): Frame | undefined {
    const { camera, versions } = viewport;
    const view = camera?.getViewMatrix();
    if (!camera || !view?.elements.every(Number.isFinite) || this.passTemplate.length === 0) return undefined;
    const { tree, instances, paints, updatedAt } = this;
    const scene = this.selection.group;
    this.updatedAt = snapshotVersion();
    const moved = tree.update(view.equals(this.view) ? undefined : view, updatedAt);
    this.view = view;
    const viewChanged = resized || moved.length > 0 || camera.version > updatedAt;
    const levelsChanged =
      viewChanged && instances.chooseLevels(scene.shapeTriangles > FEW_TRIANGLES ? frustum : undefined);
    const mirroringChanged = instances.update(moved, updatedAt, view.determinant < 0);
    if (scene.shapeTriangles > 0 && (levelsChanged || !this.passes)) this.checkTriangles(placement.limits);

    const projection = deviceProjection(
      camera,
      instances.depthRange(isCulled(scene) ? frustum : undefined),
      placement,
    );
    if (!projection) {
      this.updatedAt = -1;
      this.passes = undefined;
      return undefined;
    }
    const blendingChanged = paints.update(
      updatedAt,
      { ...placement, projection, clip: frustum && placement.clip },
      viewChanged,
      versions.values <= updatedAt,
    );
    const reversed = reversesWinding(camera, placement);
    if (!this.passes || levelsChanged || mirroringChanged || blendingChanged || reversed !== this.reversed)
      this.passes = this.withFlags(reversed);
    this.reversed = reversed;
    return {
      projection: Float32Array.from(projection.elements),
      clip: placement.clip,
      multisampled: placement.multisampled,
      transparency: scene.needsSorting ? 'correct' : placement.transparency,
      ...packLights(tree),
      lighting:
        placement.lighting || paints.surfaces.length > 0
          ? {
              ...placement.lighting,
              view,
              up: viewport.modelUpDirection,
              hasStudioLights: viewport.hasStudioLights,
            }
          : undefined,
      passes: this.passes,
      matrices: instances.matrices,
      normalMatrices: instances.normalMatrices,
      paints: paints.records,
      surfaces: paints.surfaces,
      meshes: instances.meshes,
      ...paints.mapsAndTextures,
    };
  }

  /** Counts the triangles as `checkSceneSize` does, now that each shape has its level of detail. */
  private checkTriangles(limits: Limits): void {
    const { passTemplate, instances, tree } = this;
    const counts = instances.meshes.map(primitiveCount);
    for (let at = 0, total = 0, parts = 0, last = -1; at < passTemplate.length; at += PASS_SIZE) {
      const instance = passTemplate[at + PASS_MATRIX];
      parts = instance === last ? parts + 1 : 0;
      last = instance;
      if (parts % MATERIAL_PARTS_PER_MODEL === 0) total += counts[instances.meshIndices[instance]];
      if (total > limits.triangles) checkLimit(limits, 'triangles', total, tree.models[instance].location);
    }
  }

  private withFlags(reversed: boolean): Int32Array {
    const passes = this.passTemplate.slice();
    for (let at = 0; at < passes.length; at += PASS_SIZE) {
      const isBack = passes[at + PASS_FLAGS] === NEGATE_NORMALS;
      const instance = passes[at + PASS_MATRIX];
      const isMirrored = this.instances.mirrored[instance] === 1;
      passes[at + PASS_MESH] = this.instances.meshIndices[instance];
      passes[at + PASS_FLAGS] =
        sideFlags(isBack, isMirrored, reversed) | this.paints.blendFlags(passes[at + PASS_PAINT]);
    }
    return passes;
  }
}
