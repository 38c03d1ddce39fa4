import {
  type Accessor,
  Document,
  type GLTF,
  Logger,
  type mat4,
  type Mesh,
  type Node,
  type Primitive,
  VertexLayout,
  WebIO,
} from '@gltf-transform/core';
import { type Matrix, Matrix3D, type Point3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { localOrigin, narrowPositions } from '../../mesh/local-origin.js';
import { type Geometry3D, GeometryModel3D, MeshGeometry3D } from '../../scene/index.js';
import { type Node3D, shownChildren } from '../../scene/placed-models.js';
import { OWN_MARK, type WriteContext, type Writer } from './context.js';
import { coordinatesIn, type WrittenSpec, MaterialSpecs } from './material-specs.js';
import { GltfMaterials, MATERIAL_EXTENSIONS, uvMappingsOf } from './gltf-materials.js';
import { hasVertexAlpha, shapeOf } from './shape.js';

/** glTF's modes for points, lines and triangles. */
const MODES = [0, 1, 4] as const;

function createIo(): WebIO {
  return new WebIO()
    .setVertexLayout(VertexLayout.SEPARATE)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(MATERIAL_EXTENSIONS);
}

/** Writes one binary file. */
export const writeGlb: Writer = (context) => {
  const finished = new GltfWriter(context).write();
  return async () => new Blob([await createIo().writeBinary(await finished())]);
};

/** Writes JSON, with the buffer and the images as companions. */
export const writeGltf: Writer = (context) => {
  const finished = new GltfWriter(context).write();
  return async () => {
    const { json, resources } = await createIo().writeJSON(await finished());
    for (const [name, bytes] of Object.entries(resources)) {
      // A buffer's file may be longer than the buffer, which leaves room for the mark.
      const parts = name.endsWith('.bin') ? [bytes, OWN_MARK] : [bytes];
      context.companions.set(name, () => Promise.resolve(new Blob(parts)));
    }
    return new Blob([JSON.stringify(json, null, 2)]);
  };
};

/** A glTF node can only scale, rotate and translate. */
function suitsNode(matrix: Matrix3D): boolean {
  const m = matrix.elements;
  const dot = (a: number, b: number): number => m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
  const arePerpendicular = (a: number, b: number): boolean =>
    Math.abs(dot(a, b)) < 1e-6 * Math.sqrt(dot(a, a) * dot(b, b));
  return (
    matrix.isAffine &&
    m.every(Number.isFinite) &&
    arePerpendicular(0, 4) &&
    arePerpendicular(4, 8) &&
    arePerpendicular(8, 0)
  );
}

/** For a geometry that a matrix leaves far from the origin, the point from which its positions are written. */
function originOf(geometry: Geometry3D, matrix: Matrix3D): Point3D | undefined {
  return localOrigin(matrix.transformBounds(geometry.bounds));
}

/** What the primitives of one geometry have in common. */
interface SharedShape {
  readonly mode: GLTF.MeshPrimitiveMode;
  readonly indices: Accessor;
  readonly attributes: Readonly<Record<string, Accessor>>;
}

class GltfWriter {
  private readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly specs: MaterialSpecs;
  private readonly materials: GltfMaterials;
  private readonly ids = new Map<object | undefined, number>();
  private readonly meshes = new Map<string, Mesh | null>();
  private readonly shapes = new Map<string, SharedShape | undefined>();

  constructor(private readonly context: WriteContext) {
    this.buffer.setURI(`${context.stem}.bin`);
    this.specs = new MaterialSpecs(context);
    this.materials = new GltfMaterials(this.document, context);
  }

  write(): () => Promise<Document> {
    const { document, context } = this;
    const scene = document.createScene();
    document.getRoot().setDefaultScene(scene).getAsset().generator = 'viewport3d';
    for (const node of this.nodesFor(context.nodes, Matrix3D.identity)) scene.addChild(node);
    return () => this.materials.addImages().then(() => document);
  }

  /** `carried` is the transform that the nodes above could not hold. It ends up in the vertices. */
  private nodesFor(sources: readonly Node3D[], carried: Matrix3D): Node[] {
    return sources.flatMap((source) => {
      const matrix = source.transformMatrix.append(carried);
      const [own, rest] = suitsNode(matrix) ? [matrix, Matrix3D.identity] : [Matrix3D.identity, matrix];
      const mesh = source instanceof GeometryModel3D ? this.meshFor(source, rest) : null;
      const children = this.nodesFor(shownChildren(source), rest);
      if (!mesh && (children.length === 0 || (own.isIdentity && !source.name))) return children;
      const node = this.document.createNode(source.name).setMesh(mesh);
      // A node's numbers are doubles, so the node can hold an offset that 32-bit positions cannot.
      const origin = source instanceof GeometryModel3D && source.geometry && originOf(source.geometry, rest);
      const placement = origin ? Matrix3D.identity.translate(origin.toArray()).append(own) : own;
      if (!placement.isIdentity) node.setMatrix(placement.toArray() as mat4);
      for (const child of children) node.addChild(child);
      return [node];
    });
  }

  private idOf(object: object | undefined): number {
    if (!this.ids.has(object)) this.ids.set(object, this.ids.size);
    return this.ids.get(object) ?? 0;
  }

  private meshFor({ geometry, material, backMaterial }: GeometryModel3D, matrix: Matrix3D): Mesh | null {
    if (!geometry) return null;
    const front = this.specs.of(material, geometry);
    const back = geometry instanceof MeshGeometry3D ? this.specs.of(backMaterial, geometry) : undefined;
    const key = [this.idOf(geometry), this.idOf(front), this.idOf(back), matrix].join();
    if (!this.meshes.has(key)) {
      const primitives = (front === back ? [front] : [front, back]).flatMap((spec, side) => {
        const primitive = spec && this.primitiveFor(geometry, matrix, side === 1, spec);
        return primitive
          ? primitive.setMaterial(this.materials.of(spec, front === back, hasVertexAlpha(geometry)))
          : [];
      });
      const mesh = primitives.length ? this.document.createMesh(geometry.name) : null;
      for (const primitive of primitives) mesh?.addPrimitive(primitive);
      this.meshes.set(key, mesh);
    }
    return this.meshes.get(key) ?? null;
  }

  private primitiveFor(
    geometry: Geometry3D,
    matrix: Matrix3D,
    isBack: boolean,
    spec: WrittenSpec,
  ): Primitive | undefined {
    const key = [this.idOf(geometry), isBack, matrix].join();
    if (!this.shapes.has(key)) this.shapes.set(key, this.createShape(geometry, matrix, isBack));
    const shape = this.shapes.get(key);
    if (!shape) return undefined;
    const primitive = this.document.createPrimitive().setMode(shape.mode).setIndices(shape.indices);
    for (const [name, accessor] of Object.entries(shape.attributes)) primitive.setAttribute(name, accessor);
    const mappings: (Matrix | undefined)[] = uvMappingsOf(spec);
    if (mappings.length === 0 && geometry instanceof MeshGeometry3D && geometry.textureCoordinates.count)
      mappings.push(undefined);
    for (const [set, mapping] of mappings.entries())
      primitive.setAttribute(`TEXCOORD_${set}`, this.accessor('VEC2', coordinatesIn(mapping, geometry)));
    return primitive;
  }

  private createShape(geometry: Geometry3D, matrix: Matrix3D, isBack: boolean): SharedShape | undefined {
    const { corners, positions, normals, indices } = shapeOf(geometry, matrix, isBack, this.context);
    if (indices.length === 0) return undefined;
    const { count } = geometry.positions;
    const attributes: Record<string, Accessor> = {
      POSITION: this.accessor('VEC3', narrowPositions(positions, originOf(geometry, matrix))),
    };
    if (normals.length) attributes.NORMAL = this.accessor('VEC3', normals);
    const argb = geometry.colors.numbers;
    const rgba = new Float32Array(argb.length && 4 * count).map(
      (_, at) => clamp(argb.at(at - (at % 4) + ((at + 1) % 4)) ?? 1, 0, 1) || 0,
    );
    if (rgba.length) attributes.COLOR_0 = this.accessor('VEC4', rgba);
    const order = this.accessor('SCALAR', count < 0xffff ? new Uint16Array(indices) : indices);
    return { mode: MODES[corners - 1], indices: order, attributes };
  }

  private accessor(type: GLTF.AccessorType, array: Parameters<Accessor['setArray']>[0]): Accessor {
    return this.document.createAccessor('', this.buffer).setType(type).setArray(array);
  }
}
