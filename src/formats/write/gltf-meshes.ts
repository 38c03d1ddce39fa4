import type { Accessor, Document, GLTF, Material, Mesh, Node, Primitive } from '@gltf-transform/core';
import { KHRMaterialsVariants, type Variant } from '@gltf-transform/extensions';
import { getOrInsert } from '../../math/groups.js';
import type { Matrix3D, Point3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { localOrigin, narrowPositions } from '../../mesh/local-origin.js';
import type { RestMesh } from '../../mesh/skinning.js';
import { GivenNumbers } from '../../properties/number-collections.js';
import { deformationOf } from '../../scene/asset/deformer.js';
import type { AssetVariant, ModelAsset, Sides } from '../../scene/asset/model-asset.js';
import { type Geometry3D, type GeometryModel3D, MeshGeometry3D } from '../../scene/index.js';
import { layersOf } from '../../scene/materials.js';
import { PhysicalMaterial } from '../../scene/physical/index.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import type { WriteContext } from './context.js';
import { GltfMaterials, type GltfSurface, surfaceOfPhysical, surfaceOfSpec } from './gltf-materials.js';
import { type AccessorMaker, GltfRig } from './gltf-rig.js';
import { coordinatesIn, MaterialSpecs } from './material-specs.js';
import { hasVertexAlpha, shapeOf } from './shape.js';

/** glTF's modes for points, lines and triangles. */
const MODES = [0, 1, 4] as const;

/**
 * The loaded glTF asset that contains the nodes being written, if any. With `moves`, its animations, skins and morph
 * targets are written too.
 */
export interface AssetScope {
  readonly asset?: ModelAsset;
  readonly moves?: boolean;
}

/** For a geometry that a matrix leaves far from the origin, the point from which its positions are written. */
export function originOf(geometry: Geometry3D, matrix: Matrix3D): Point3D | undefined {
  return deformationOf(geometry) ? undefined : localOrigin(matrix.transformBounds(geometry.bounds));
}

/** A copy of a deformed geometry, as it is before any deformation. */
function atRest(geometry: Geometry3D, rest: RestMesh): Geometry3D {
  const copy = geometry.clone();
  for (const name of ['positions', 'normals', 'tangents'] as const)
    if (copy.findProperty(name)) copy.setValue(name, new GivenNumbers(rest[name]));
  return copy;
}

/** A mesh's tangents under a matrix, with the unit length and the sign of 1 or -1 that glTF needs. */
function tangentsOf(
  { tangents: { stored } }: MeshGeometry3D,
  { elements: m, determinant }: Matrix3D,
): Float32Array {
  const tangents = new Float32Array(stored.length);
  for (let at = 0; at < stored.length; at += 4) {
    for (let axis = 0; axis < 3; axis++)
      tangents[at + axis] =
        stored[at] * m[axis] + stored[at + 1] * m[4 + axis] + stored[at + 2] * m[8 + axis];
    const length = Math.hypot(tangents[at], tangents[at + 1], tangents[at + 2]);
    const isUsable = length > 0 && length < Infinity;
    for (let axis = 0; axis < 3; axis++)
      tangents[at + axis] = isUsable ? tangents[at + axis] / length : Number(axis === 0);
    tangents[at + 3] = stored[at + 3] * determinant < 0 ? -1 : 1;
  }
  return tangents;
}

/** What the primitives of one geometry have in common. */
interface SharedShape {
  readonly mode: GLTF.MeshPrimitiveMode;
  readonly indices: Accessor;
  readonly attributes: Readonly<Record<string, Accessor>>;
}

/** A document's meshes. Equal models share a mesh, and models with one geometry share its accessors. */
export class GltfMeshes {
  readonly materials: GltfMaterials;
  readonly rig: GltfRig;
  private readonly specs: MaterialSpecs;
  private readonly ids = new Map<unknown, number>();
  private readonly accessors = new Map<string, Accessor>();
  private readonly surfaces = new Map<string, GltfSurface>();
  private readonly meshes = new Map<string, Mesh | undefined>();
  private readonly shapes = new Map<string, SharedShape | undefined>();
  private readonly coordinates = new Map<string, Accessor>();
  private readonly variants = new Map<string, Variant>();
  private readonly accessor: AccessorMaker;

  constructor(
    private readonly document: Document,
    private readonly context: WriteContext,
  ) {
    const buffer = document.createBuffer().setURI(`${context.stem}.bin`);
    this.accessor = (type, array) =>
      getOrInsert(this.accessors, this.keyOf(type, array), () =>
        document.createAccessor('', buffer).setType(type).setArray(array),
      );
    this.specs = new MaterialSpecs(context);
    this.materials = new GltfMaterials(document, context);
    this.rig = new GltfRig(document, this.accessor, context);
  }

  /** Gives a node a mesh of these models, moved by the matrix. Returns false if they draw nothing. */
  addMesh(node: Node, models: readonly GeometryModel3D[], matrix: Matrix3D, within: AssetScope): boolean {
    if (models.length === 0) return false;
    const variants = within.asset?.variant === null ? within.asset.variants : [];
    const parts = models.flatMap((model) =>
      variants.length ? model : [model.geometry, model.material, model.backMaterial],
    );
    const mesh = getOrInsert(this.meshes, this.keyOf(String(matrix), within.moves, ...parts), () => {
      const primitives = models.flatMap((model) => this.primitivesOf(model, matrix, within, variants));
      const made = primitives.length ? this.document.createMesh(models[0].geometry?.name) : undefined;
      for (const primitive of primitives) made?.addPrimitive(primitive);
      return made;
    });
    if (!mesh) return false;
    node.setMesh(mesh);
    const deformation = within.moves && models[0].geometry && deformationOf(models[0].geometry);
    if (deformation) this.rig.addDeformer(node, deformation.deformer);
    return true;
  }

  /** A key that is the same for the same objects and values. */
  private keyOf(...parts: unknown[]): string {
    return parts.map((part) => getOrInsert(this.ids, part, () => this.ids.size)).join();
  }

  /** Undefined if the material draws nothing. */
  private surfaceOf(material: Sides[0], geometry: Geometry3D): GltfSurface | undefined {
    const layers = layersOf(material);
    const physical = layers.findLast((layer) => layer instanceof PhysicalMaterial);
    if (physical) {
      if (layers.length > 1) this.context.leaveOut('layers that are grouped with a PhysicalMaterial');
      const base = this.specs.baseOf(physical, geometry);
      return getOrInsert(this.surfaces, this.keyOf(physical, base), () => surfaceOfPhysical(physical, base));
    }
    const spec = this.specs.of(material, geometry);
    if (spec && !spec.base)
      this.context.leaveOut('the additive blending of a material with no diffuse layer');
    return spec && getOrInsert(this.surfaces, this.keyOf(spec), () => surfaceOfSpec(spec));
  }

  /** One primitive, or two if the back has a material of its own. */
  private primitivesOf(
    model: GeometryModel3D,
    matrix: Matrix3D,
    { asset, moves }: AssetScope,
    variants: readonly AssetVariant[],
  ): Primitive[] {
    const { geometry } = model;
    if (!geometry) return [];
    const surfacesOf = ([front, back]: Sides) =>
      [front, geometry instanceof MeshGeometry3D ? back : null].map((side) => this.surfaceOf(side, geometry));
    const [front, back] = surfacesOf([model.material, model.backMaterial]);
    const deformation = moves ? deformationOf(geometry) : undefined;
    const isTranslucent = hasVertexAlpha(geometry);
    return (front === back ? [front] : [front, back]).flatMap((surface, side) => {
      const shape =
        surface &&
        getOrInsert(this.shapes, this.keyOf(geometry, side, String(matrix), deformation), () =>
          this.createShape(geometry, deformation?.rest, matrix, side === 1),
        );
      if (!shape) return [];
      const primitive = this.document.createPrimitive().setMode(shape.mode).setIndices(shape.indices);
      for (const [name, accessor] of Object.entries(shape.attributes)) primitive.setAttribute(name, accessor);
      this.addCoordinates(primitive, geometry, surface);
      if (deformation) this.rig.addDeformation(primitive, deformation.rest, deformation.deformer);
      const mappings = variants.flatMap(({ name, materials }) => {
        const sides = materials.get(model);
        const [own, ownBack] = sides && side === 0 ? surfacesOf(sides) : [];
        const variant = this.variantNamed(name);
        return own ? { variant, material: this.materials.of(own, own === ownBack, isTranslucent) } : [];
      });
      if (mappings.length) this.addMappings(primitive, mappings);
      // A glTF primitive that had no material is not given one.
      if (asset && model.material === unpaintedMaterial) return primitive;
      return primitive.setMaterial(this.materials.of(surface, front === back, isTranslucent));
    });
  }

  private variantNamed(name: string): Variant {
    return getOrInsert(this.variants, name, () =>
      this.document.createExtension(KHRMaterialsVariants).createVariant(name),
    );
  }

  private addMappings(
    primitive: Primitive,
    mappings: readonly { variant: Variant; material: Material }[],
  ): void {
    const extension = this.document.createExtension(KHRMaterialsVariants);
    const list = extension.createMappingList();
    for (const { variant, material } of mappings)
      list.addMapping(extension.createMapping().addVariant(variant).setMaterial(material));
    primitive.setExtension('KHR_materials_variants', list);
  }

  private addCoordinates(
    primitive: Primitive,
    geometry: Geometry3D,
    { maps, uvMappings }: GltfSurface,
  ): void {
    const mesh = geometry instanceof MeshGeometry3D ? geometry : undefined;
    const usesSecond = [...maps.values()].some(({ coordinateSet }) => coordinateSet > 0);
    const ownSets =
      usesSecond || mesh?.secondTextureCoordinates.count
        ? 2
        : maps.size || mesh?.textureCoordinates.count
          ? 1
          : 0;
    for (let set = 0; set < (uvMappings?.length ? uvMappings.length : ownSets); set++) {
      const mapping = uvMappings?.at(set);
      const accessor = getOrInsert(this.coordinates, this.keyOf(geometry, set, mapping), () =>
        this.accessor('VEC2', coordinatesIn(mapping, geometry, !mapping && set > 0)),
      );
      primitive.setAttribute(`TEXCOORD_${set}`, accessor);
    }
  }

  private createShape(
    shown: Geometry3D,
    rest: RestMesh | undefined,
    matrix: Matrix3D,
    isBack: boolean,
  ): SharedShape | undefined {
    const geometry = rest ? atRest(shown, rest) : shown;
    const { corners, positions, normals, indices } = shapeOf(geometry, matrix, isBack, this.context);
    if (indices.length === 0) return undefined;
    const { count } = geometry.positions;
    const attributes: Record<string, Accessor> = {
      POSITION: this.accessor('VEC3', narrowPositions(positions, originOf(shown, matrix))),
    };
    // Without normals, a deformed mesh is lit by its triangles in each pose.
    if (normals.length && rest?.normals.length !== 0) {
      attributes.NORMAL = this.accessor('VEC3', normals);
      if (geometry instanceof MeshGeometry3D && geometry.tangents.count === 4 * count && !isBack)
        attributes.TANGENT = this.accessor('VEC4', tangentsOf(geometry, matrix));
    }
    const argb = geometry.colors.numbers;
    const rgba = new Float32Array(argb.length && 4 * count).map(
      (_, at) => clamp(argb.at(at - (at % 4) + ((at + 1) % 4)) ?? 1, 0, 1) || 0,
    );
    if (rgba.length) attributes.COLOR_0 = this.accessor('VEC4', rgba);
    const order = this.accessor('SCALAR', count < 0xffff ? new Uint16Array(indices) : indices);
    return { mode: MODES[corners - 1], indices: order, attributes };
  }
}
