// COLLADA's primitives. Each has inputs, such as positions and normals, and lists of indices with a column for each.
import { NumberList } from '../../../mesh/number-list.js';
import { TripleSet } from '../../../mesh/triple-set.js';
import type { Model3D } from '../../../scene/index.js';
import type { MaterialSpec } from '../../material-spec.js';
import { geometryOf, linearColors, modelOf, withVDownwards } from '../geometry.js';
import { type PolygonMesh, polygonModels } from '../polygon-mesh.js';
import type { XmlElement } from '../xml-tree.js';
import type { ColladaDocument } from './document.js';

/** A primitive element, such as `<triangles>`, with what a node binds to it. */
export interface BoundPrimitive {
  readonly element: XmlElement;
  readonly spec: MaterialSpec | undefined;
  /** The `set` of the texture coordinates that the material's texture uses. */
  readonly uvSet: string | undefined;
}

/** The names of the primitive elements. */
export const PRIMITIVES = [
  'triangles',
  'polylist',
  'polygons',
  'tristrips',
  'trifans',
  'lines',
  'linestrips',
];

/** One primitive element. Its corners are numbered through all of its `<p>` lists. */
class Primitive {
  /** The corners of each face or line, one after another. */
  readonly corners = new NumberList();
  /** The number of corners in each face or line. */
  readonly sizes: number[] = [];
  private readonly inputs: XmlElement[];
  private readonly stride: number;
  private readonly indices: Float64Array;

  constructor(
    readonly bound: BoundPrimitive,
    private readonly document: ColladaDocument,
  ) {
    const { element } = bound;
    this.inputs = element.all('input');
    this.stride = 1 + this.inputs.reduce((most, input) => Math.max(most, input.number('offset', 0)), 0);
    if (element.child('ph')) document.file.leaveOut('the holes in polygons');
    const lists = element.descendants('p').map((list) => list.numbers());
    this.indices = joined(
      lists,
      lists.map(({ length }) => length),
    );
    let start = 0;
    for (const { length } of lists) {
      const count = length / this.stride;
      if (!Number.isInteger(count))
        throw element.error(`the indices of <${element.name}> do not come in groups of ${this.stride}`);
      this.addList(start, count);
      start += count;
    }
  }

  /** An input's values, as `width` numbers for each corner. The result is empty if there is no such input. */
  values(semantic: string, width: number): Float64Array {
    const { document, stride, indices, corners } = this;
    const ofKind = (inputs: XmlElement[], wanted: string) =>
      inputs.filter((input) => input.get('semantic') === wanted);
    const own = ofKind(this.inputs, semantic);
    // The inputs of <vertices> share the column of the input VERTEX.
    const column =
      own.find((input) => input.get('set') === this.bound.uvSet) ??
      own.at(0) ??
      ofKind(this.inputs, 'VERTEX').at(0);
    const input =
      own.length > 0
        ? column
        : ofKind(this.bound.element.parent?.child('vertices')?.all('input') ?? [], semantic).at(0);
    if ((!input || !column) && semantic === 'POSITION')
      throw this.bound.element.error(`<${this.bound.element.name}> has no positions`);
    if (!input || !column) return new Float64Array(0);
    const source = document.target('source', input, 'source');
    const accessor = source.child('technique_common')?.child('accessor');
    const numbers = document.numbers(
      document.find('float_array', accessor?.get('source')) ?? source.child('float_array'),
    );
    const [first, step] = [accessor?.number('offset', 0) ?? 0, accessor?.number('stride', width) ?? width];
    const offset = column.number('offset', 0);
    const values = new Float64Array(width * corners.length);
    for (let corner = 0; corner < corners.length; corner++) {
      const index = indices[stride * corners.get(corner) + offset];
      const from = first + step * index;
      if (from === from >>> 0 && from + Math.min(width, step) <= numbers.length)
        for (let part = 0; part < width && part < step; part++)
          values[width * corner + part] = numbers[from + part];
      // Other inputs may lack a value: exporters write -1 for a corner that has no texture coordinates.
      else if (semantic === 'POSITION')
        throw input.error(
          `<${this.bound.element.name}> uses position ${index}, which this source does not have`,
        );
    }
    return values;
  }

  private addList(start: number, count: number): void {
    const { element } = this.bound;
    const addRun = (first: number, size: number): void => {
      for (let corner = 0; corner < size; corner++) this.corners.push(start + first + corner);
      this.sizes.push(size);
    };
    const add = (...corners: number[]): void => {
      for (const corner of corners) this.corners.push(start + corner);
      this.sizes.push(corners.length);
    };
    if (element.name === 'polygons') addRun(0, count);
    else if (element.name === 'polylist') {
      let first = 0;
      for (const size of this.document.numbers(element.child('vcount'))) {
        if (size !== size >>> 0 || first + size > count)
          throw element.error('<vcount> counts more corners than <p> has');
        addRun(first, size);
        first += size;
      }
    } else if (element.name === 'linestrips') for (let last = 1; last < count; last++) add(last - 1, last);
    else if (element.name === 'trifans') for (let last = 2; last < count; last++) add(0, last - 1, last);
    else if (element.name === 'tristrips')
      for (let last = 2; last < count; last++) add(last - 2 + (last % 2), last - 1 - (last % 2), last);
    else
      for (let size = element.name === 'lines' ? 2 : 3, first = 0; first + size <= count; first += size)
        addRun(first, size);
  }
}

/** Arrays one after another, each taking the given length. `absent` fills what a shorter array leaves. */
function joined(arrays: readonly Float64Array[], lengths: readonly number[], absent = 0): Float64Array {
  if (arrays.length === 1 || arrays.every(({ length }) => length === 0))
    return arrays.at(0) ?? new Float64Array(0);
  const result = new Float64Array(lengths.reduce((sum, length) => sum + length, 0)).fill(absent);
  for (let i = 0, at = 0; i < arrays.length; at += lengths[i++]) result.set(arrays[i], at);
  return result;
}

/** Joins primitives into one mesh, in which corners that are at the same place share a position. */
function meshOf(primitives: readonly Primitive[]): PolygonMesh {
  const values = (semantic: string, width: number, absent?: number): Float64Array =>
    joined(
      primitives.map((each) => each.values(semantic, width)),
      primitives.map(({ corners }) => width * corners.length),
      absent,
    );
  const places = values('POSITION', 3);
  const points = new TripleSet();
  const faces = new NumberList();
  const specs: (MaterialSpec | undefined)[] = [];
  let at = 0;
  for (const { sizes, bound } of primitives) {
    for (const size of sizes) {
      specs.push(bound.spec);
      faces.push(size);
      for (const end = at + 3 * size; at < end; at += 3)
        faces.push(points.add(places[at], places[at + 1], places[at + 2]));
    }
  }
  return {
    positions: points.triples,
    faces: faces.numbers,
    specs,
    normals: values('NORMAL', 3),
    textureCoordinates: withVDownwards(values('TEXCOORD', 2)),
    colors: linearColors(values('COLOR', 3, 1), 1),
  };
}

/** The models of a node's primitives. Faces are joined, since SketchUp writes a wall's two sides as two geometries. */
export function primitiveModels(bound: readonly BoundPrimitive[], document: ColladaDocument): Model3D[] {
  const { file } = document;
  const primitives = bound
    .map((each) => new Primitive(each, document))
    .filter(({ sizes }) => sizes.length > 0);
  const isLines = ({ bound }: Primitive): boolean => bound.element.name.startsWith('line');
  const lines = primitives.filter(isLines).map((each) => {
    const positions = each.values('POSITION', 3);
    const colors = linearColors(each.values('COLOR', 3), 1);
    return modelOf(file, geometryOf({ primitive: 'lines', positions, colors }), each.bound.spec);
  });
  return [...polygonModels(file, meshOf(primitives.filter((each) => !isLines(each)))), ...lines];
}
