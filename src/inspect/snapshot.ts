import { drawListOf, type Placement } from '../render/frame/capture.js';
import type { FlatTree } from '../render/frame/flat-tree.js';
import type { Frame } from '../render/frame/frame.js';
import * as layout from '../render/frame/layout.js';
import { packLights } from '../render/frame/lights.js';
import { type Pass, passOf, recordAt, sideFlags } from '../render/frame/passes.js';
import { type DepthRange, deviceProjection, reversesWinding } from '../render/frame/projection.js';
import type { Camera, Geometry3D, GeometryModel3D, Light } from '../scene/index.js';
import type { MaterialLayer } from '../scene/materials.js';
import type { Transformable } from '../scene/transforms.js';
import { type ViewportContent, Visual3D } from '../scene/visuals.js';

/** A pass, and the material layer that it draws. */
export interface LayerPass extends Pass {
  readonly layer: MaterialLayer;
  /** The index of the pass's paint record in the Frame. */
  readonly paintIndex: number;
}

/** The front or back of one instance of a model. A side with no material has no passes. */
export interface Side extends Omit<Pass, 'paint'> {
  /** The side's index in the snapshot's `sides`. */
  readonly index: number;
  readonly instance: number;
  readonly model: GeometryModel3D;
  readonly geometry: Geometry3D;
  readonly isBack: boolean;
  readonly passes: LayerPass[];
}

/** A viewport's Frame, with the objects that its records came from. Make it in a `ViewportHook`. */
export class ViewportSnapshot {
  /** In drawing order: each model's back, then its front. It is empty if there is no camera or no material. */
  readonly sides: Side[] = [];
  /** The sides that have a material. */
  readonly painted: Side[] = [];
  /** The light behind each of the Frame's light records. */
  readonly lights: Light[] = [];
  readonly tree: FlatTree;
  readonly camera: Camera | null;
  readonly depthRange: DepthRange | undefined;

  constructor(
    readonly frame: Frame | undefined,
    readonly viewport: ViewportContent,
    readonly placement: Placement,
  ) {
    const { tree, instances, paints } = drawListOf(viewport);
    const camera = (this.camera = viewport.camera);
    this.tree = tree;
    if (!camera || instances.meshes.length === 0) return;
    packLights(tree, this.lights);
    this.depthRange = instances.depthRange();
    const reversed = reversesWinding(camera, placement);
    for (const [instance, model] of tree.models.entries()) {
      const geometry = instances.geometryOf(instance);
      const mesh = instances.meshes[instances.meshIndices[instance]];
      const matrix = recordAt(instances.matrices, layout.MATRIX_SIZE, instance);
      for (const isBack of [true, false]) {
        const index = this.sides.length;
        const flags = sideFlags(isBack, instances.mirrored[instance] === 1, reversed);
        this.sides.push({ index, instance, model, geometry, mesh, matrix, flags, isBack, passes: [] });
      }
    }
    if (frame) this.takePasses(frame, paints.layers);
  }

  /** The Frame's projection, with room for what is drawn up to `margin` before and behind the models. */
  projectionWithRoom(margin: number, camera = this.camera): Float32Array | undefined {
    if (!camera || !this.depthRange) return undefined;
    const { near, far, error } = this.depthRange;
    const projection = deviceProjection(
      camera,
      { near: near - margin, far: far + margin, error },
      this.placement,
    );
    return projection && Float32Array.from(projection.elements);
  }

  otherSideOf({ index }: Side): Side {
    return this.sides[index ^ 1];
  }

  /** The visuals and models from the top of the tree down to an instance. */
  pathTo(instance: number): Transformable[] {
    return this.tree.pathTo(this.tree.nodeOfInstance[instance]);
  }

  /** True for a backdrop, such as a studio's shadow. */
  isScenery(instance: number): boolean {
    return this.pathTo(instance).some((node) => node instanceof Visual3D && node.isScenery);
  }

  /** The element to name for an instance: the model itself, or the visual that built the model and shares its place. */
  elementOf(instance: number): Transformable {
    const path = this.pathTo(instance);
    const place = path.findLast(({ location }) => location)?.location;
    return (place && path.find(({ location }) => location === place)) ?? this.tree.models[instance];
  }

  private takePasses(frame: Frame, layers: readonly MaterialLayer[]): void {
    const { passes } = frame;
    for (let at = 0; at < passes.length; at += layout.PASS_SIZE) {
      const [flags, paintIndex] = [passes[at + layout.PASS_FLAGS], passes[at + layout.PASS_PAINT]];
      const side = this.sides[2 * passes[at + layout.PASS_MATRIX] + (flags & layout.NEGATE_NORMALS ? 0 : 1)];
      if (side.passes.length === 0) this.painted.push(side);
      // Spreading the pass would take several times as long.
      const { mesh, paint, maps, surface } = passOf(frame, at / layout.PASS_SIZE);
      const layer = layers[paintIndex];
      side.passes.push({ mesh, matrix: side.matrix, paint, maps, surface, flags, layer, paintIndex });
    }
  }
}
