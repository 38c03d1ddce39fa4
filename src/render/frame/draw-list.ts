import type { Limits } from '../../diagnostics/index.js';
import type { Matrix3D } from '../../math/index.js';
import { MeshGeometry3D, type Visual3D } from '../../scene/index.js';
import { layersOf } from '../../scene/materials.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import { snapshotVersion } from '../../properties/changeable.js';
import type { ViewportContent } from '../../scene/visuals.js';
import type { Placement } from './capture.js';
import { FlatTree } from './flat-tree.js';
import type { Frame } from './frame.js';
import { Instances } from './instances.js';
import { NEGATE_NORMALS, PASS_FLAGS, PASS_MATRIX, PASS_MESH, PASS_PAINT, PASS_SIZE } from './layout.js';
import { packLights } from './lights.js';
import { Paints } from './paints.js';
import { sideFlags } from './passes.js';
import { deviceProjection, reversesWinding } from './projection.js';

/**
 * Makes a viewport's Frames, with passes in WPF's order. A draw list lasts as long as the tree keeps its structure,
 * and each Frame updates only the values that changed.
 */
export class DrawList {
  readonly tree: FlatTree;
  readonly instances: Instances;
  readonly paints: Paints;
  /** The passes before their flags are known. Only NEGATE_NORMALS is set, which marks a back side. */
  private readonly passTemplate: Int32Array;
  private readonly needsSorting: boolean;
  private passes: Int32Array | undefined;
  private reversed = false;
  private view: Matrix3D | undefined;
  private updatedAt = -1;

  constructor(visuals: readonly Visual3D[], limits: Limits) {
    checkSceneSize(visuals, limits);
    this.tree = new FlatTree(visuals);
    this.instances = new Instances(this.tree);
    this.paints = new Paints(this.instances);
    const passes: number[] = [];
    for (const [instance, model] of this.tree.models.entries()) {
      for (const [material, flags] of [
        [model.geometry instanceof MeshGeometry3D ? model.backMaterial : null, NEGATE_NORMALS],
        [model.material, 0],
      ] as const) {
        for (const layer of layersOf(material)) {
          const at = passes.length;
          passes[at + PASS_MESH] = this.instances.meshIndices[instance];
          passes[at + PASS_MATRIX] = instance;
          passes[at + PASS_PAINT] = this.paints.indexOf(layer, instance);
          passes[at + PASS_FLAGS] = flags;
        }
      }
    }
    this.passTemplate = Int32Array.from(passes);
    this.needsSorting = this.paints.layers.some((layer) => layer.needsSorting);
  }

  /**
   * The current Frame, or undefined if nothing shows. `resized` says that the viewport's size or position in the
   * picture has changed.
   */
  frame(viewport: ViewportContent, placement: Placement, resized: boolean): Frame | undefined {
    const { camera, versions } = viewport;
    const view = camera?.getViewMatrix();
    if (!camera || !view?.elements.every(Number.isFinite) || this.passTemplate.length === 0) return undefined;
    const { tree, instances, paints, updatedAt } = this;
    this.updatedAt = snapshotVersion();
    const moved = tree.update(view.equals(this.view) ? undefined : view, updatedAt);
    this.view = view;
    const mirroringChanged = instances.update(moved, updatedAt, view.determinant < 0);

    const projection = deviceProjection(camera, instances.depthRange(), placement);
    if (!projection) {
      this.updatedAt = -1;
      this.passes = undefined;
      return undefined;
    }
    const viewChanged = resized || moved.length > 0 || camera.version > updatedAt;
    const blendingChanged = paints.update(
      updatedAt,
      { ...placement, projection, clip: placement.lighting?.castShadows ? undefined : placement.clip },
      viewChanged,
      versions.values <= updatedAt,
    );
    const reversed = reversesWinding(camera, placement);
    if (!this.passes || mirroringChanged || blendingChanged || reversed !== this.reversed)
      this.passes = this.withFlags(reversed);
    this.reversed = reversed;
    return {
      projection: Float32Array.from(projection.elements),
      clip: placement.clip,
      multisampled: placement.multisampled,
      transparency: this.needsSorting ? 'correct' : placement.transparency,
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

  private withFlags(reversed: boolean): Int32Array {
    const passes = this.passTemplate.slice();
    for (let at = 0; at < passes.length; at += PASS_SIZE) {
      const isBack = passes[at + PASS_FLAGS] === NEGATE_NORMALS;
      const isMirrored = this.instances.mirrored[passes[at + PASS_MATRIX]] === 1;
      passes[at + PASS_FLAGS] =
        sideFlags(isBack, isMirrored, reversed) | this.paints.blendFlags(passes[at + PASS_PAINT]);
    }
    return passes;
  }
}
