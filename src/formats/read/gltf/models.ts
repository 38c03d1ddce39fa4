import type { Document, Material, Primitive } from '@gltf-transform/core';
import type { MappingList, Variant } from '@gltf-transform/extensions';
import { meshOver } from '../../../mesh/vertex-arrays.js';
import { GivenNumbers } from '../../../properties/number-collections.js';
import { type Deformer, setDeformation } from '../../../scene/asset/deformer.js';
import type { Sides } from '../../../scene/asset/model-asset.js';
import { type Geometry3D, GeometryModel3D, MeshGeometry3D } from '../../../scene/index.js';
import { MAP_ROLES } from '../../../scene/physical/surface.js';
import { geometryOf, modelOf } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { linearColor, type ReadMaterial, readMaterial } from './materials.js';
import type { Textures } from './textures.js';
import { isSurface, PrimitiveVertices } from './vertices.js';

/** Turns primitives into models, which share their materials. */
export class ModelBuilder {
  /** For each variant, the models that it changes. */
  readonly variants = new Map<Variant, Map<GeometryModel3D, Sides>>();
  private readonly materials = new Map<Material, ReadMaterial>();
  /** glTF's default material, which is nearly white. A file with no materials at all is shown as an STL file is. */
  private readonly defaultMaterial: Material | undefined;

  constructor(
    document: Document,
    private readonly textures: Textures,
    private readonly file: ModelFile,
  ) {
    this.defaultMaterial =
      document.getRoot().listMaterials().length > 0 ? document.createMaterial() : undefined;
  }

  /** Undefined if the primitive draws nothing. */
  modelOf(primitive: Primitive, deformer: Deformer | undefined): GeometryModel3D | undefined {
    const source = primitive.getMaterial() ?? (isSurface(primitive) ? this.defaultMaterial : undefined);
    const read = source && this.read(source);
    const hasNormals = primitive.getAttribute('NORMAL') !== null;
    // glTF asks for flat shading where there are no normals.
    const isFlat =
      isSurface(primitive) && !hasNormals && (read ? !read.material.isUnlit : deformer !== undefined);
    const vertices = new PrimitiveVertices(primitive, isFlat, this.file);
    if (vertices.indices.length === 0) return undefined;
    const geometry = this.geometryOf(vertices, read, deformer);
    if (deformer)
      setDeformation(geometry, { deformer, rest: vertices.restMesh(deformer.skin?.joints.length ?? 0) });
    if (!source) return modelOf(this.file, geometry);

    const [material, backMaterial] = this.sidesOf(source, geometry);
    const model = new GeometryModel3D({ geometry, material, backMaterial });
    for (const mapping of primitive.getExtension<MappingList>('KHR_materials_variants')?.listMappings() ??
      []) {
      for (const variant of mapping.listVariants()) {
        const models = this.variants.get(variant) ?? new Map<GeometryModel3D, Sides>();
        this.variants.set(
          variant,
          models.set(model, this.sidesOf(mapping.getMaterial() ?? source, geometry)),
        );
      }
    }
    return model;
  }

  private geometryOf(
    vertices: PrimitiveVertices,
    read: ReadMaterial | undefined,
    deformer?: Deformer,
  ): Geometry3D {
    const { kind, indices } = vertices;
    const { positions, normals, tangents } = vertices.pose();
    const colors = vertices.colors(read !== undefined && read.material.alphaMode !== 'Opaque');
    const [uvs, secondUvs] = (read?.uvSets ?? [0, 1]).map((set) =>
      vertices.attribute(`TEXCOORD_${set}`, [2]),
    );
    if (kind !== 'triangles' || !(read ?? deformer)) {
      const [points, directions, textureCoordinates] = [positions, normals, uvs].map(
        (each) => new Float64Array(each),
      );
      return geometryOf({
        primitive: kind,
        positions: points,
        normals: directions,
        textureCoordinates,
        colors,
        indices,
      });
    }
    const mesh = meshOver({ positions, normals, textureCoordinates: uvs, colors }, indices);
    if (secondUvs.length) mesh.setValue('secondTextureCoordinates', new GivenNumbers(secondUvs));
    if (tangents.length) mesh.setValue('tangents', new GivenNumbers(tangents));
    if (uvs.length + secondUvs.length === 0 && MAP_ROLES.some((role) => read?.material[`${role}Map`]))
      this.file.leaveOut('the textures of parts that have no texture coordinates');
    return mesh;
  }

  private sidesOf(source: Material, geometry: Geometry3D): Sides {
    const { material } = this.read(source);
    if (geometry instanceof MeshGeometry3D) return [material, source.getDoubleSided() ? material : null];
    const { scA, scR, scG, scB } = material.color;
    const color = linearColor([scR, scG, scB, material.alphaMode === 'Opaque' ? 1 : scA]);
    return [this.file.materials.get(geometry, { name: material.name, base: { color } }), null];
  }

  private read(source: Material): ReadMaterial {
    const read = this.materials.get(source) ?? readMaterial(source, this.textures, this.file);
    this.materials.set(source, read);
    return read;
  }
}
