// One model part of a 3MF package: an XML file of resources, and in the root part, the build.
import { quote } from '../../../diagnostics/input-error.js';
import { NumberList } from '../../../mesh/number-list.js';
import type { ModelFile } from '../model-file.js';
import { readXmlTree, type XmlElement } from '../xml-tree.js';

/** The core specification's units, in millimetres. */
const UNITS = new Map([
  ['micron', 0.001],
  ['millimeter', 1],
  ['centimeter', 10],
  ['inch', 25.4],
  ['foot', 304.8],
  ['meter', 1000],
]);

/** The vertices and triangles of a `<mesh>`. */
export class MeshData {
  readonly positions = new NumberList();
  /** Each triangle as the number 3 and then its vertices. */
  readonly faces = new NumberList();
  /** For each triangle, its property group and then each corner's index in the group. -1 means none. */
  readonly properties = new NumberList();
  /** What a slicer's brush has painted on a triangle, by the triangle's number. */
  readonly paint = new Map<number, string>();
  private readonly objectGroup: number;
  private readonly objectIndex: number;

  constructor(object: XmlElement) {
    this.objectGroup = object.number('pid', -1);
    this.objectIndex = object.number('pindex', 0);
  }

  get triangleCount(): number {
    return this.faces.length / 4;
  }

  addVertex(vertex: XmlElement): void {
    this.positions.push(vertex.number('x'));
    this.positions.push(vertex.number('y'));
    this.positions.push(vertex.number('z'));
  }

  addTriangle(triangle: XmlElement): void {
    const { faces, properties } = this;
    const paint = triangle.get('paint_color') ?? triangle.get('mmu_segmentation');
    if (paint) this.paint.set(this.triangleCount, paint);
    faces.push(3);
    faces.push(this.vertexOf(triangle, 'v1'));
    faces.push(this.vertexOf(triangle, 'v2'));
    faces.push(this.vertexOf(triangle, 'v3'));
    // Without p1 the triangle has the object's property. Without p2 and p3, p1 serves for every corner.
    const own = triangle.number('p1', -1);
    const first = own < 0 ? this.objectIndex : own;
    properties.push(own < 0 ? this.objectGroup : triangle.number('pid', this.objectGroup));
    properties.push(first);
    properties.push(own < 0 ? first : triangle.number('p2', first));
    properties.push(own < 0 ? first : triangle.number('p3', first));
  }

  private vertexOf(triangle: XmlElement, name: string): number {
    const index = triangle.number(name);
    const count = this.positions.length / 3;
    if (index === index >>> 0 && index < count) return index;
    throw triangle.error(`there is no vertex ${index}: the mesh has ${count}, counted from 0`);
  }
}

/** A parsed model part. Each part numbers its resources for itself. */
export class ModelPart {
  readonly root: XmlElement;
  readonly millimetresPerUnit: number;
  /** The mesh of each object that has one. */
  readonly meshes = new Map<XmlElement, MeshData>();
  private readonly resources: ReadonlyMap<number, XmlElement>;

  constructor(
    private readonly file: ModelFile,
    readonly path: string,
    bytes: Uint8Array,
  ) {
    this.root = readXmlTree(file, bytes, path, (element) => this.takeMeshData(element));
    if (this.root.name !== 'model') throw this.root.error('a 3MF model part must start with <model>');
    const unit = this.root.get('unit') ?? 'millimeter';
    const millimetres = UNITS.get(unit);
    if (!millimetres) throw this.root.error(`${quote(unit)} is not a unit of 3MF`);
    this.millimetresPerUnit = millimetres;
    const resources = this.root.child('resources')?.children ?? [];
    this.resources = new Map(resources.map((resource) => [resource.number('id', -1), resource]));
  }

  /** The resource that the element `user` refers to. */
  resource(id: number, user: XmlElement): XmlElement {
    const resource = this.resources.get(id);
    if (!resource)
      throw user.error(`<${user.name}> uses the resource ${id}, which ${this.path} does not have`);
    return resource;
  }

  /** Moves a vertex or a triangle into its mesh's flat arrays. Returns true if the tree need not keep the element. */
  private takeMeshData(element: XmlElement): boolean {
    const { name, parent } = element;
    if (name === 'beam' || name === 'slice' || parent?.parent?.name === 'slice') return true;
    if (name === 'mesh' || name === 'displacementmesh')
      this.meshes.set(parent ?? element, new MeshData(parent ?? element));
    const object = parent?.parent?.parent;
    const mesh = object && this.meshes.get(object);
    if (mesh && name === 'vertex') mesh.addVertex(element);
    else if (mesh && name === 'triangle') {
      mesh.addTriangle(element);
      this.file.checkLimit('triangles', mesh.triangleCount);
    } else return false;
    return true;
  }
}
