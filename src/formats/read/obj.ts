import { type Model3D, Model3DGroup } from '../../scene/index.js';
import { NumberList } from '../../mesh/number-list.js';
import { gather } from '../../mesh/vertex-arrays.js';
import type { MaterialSpec } from '../material-spec.js';
import {
  fullLevelOf,
  geometryOf,
  linearColors,
  modelOf,
  splitIntoModels,
  type Vertices,
} from './geometry.js';
import type { ModelFile } from './model-file.js';
import { MaterialLibrary } from './mtl.js';
import { ObjStatements, type Part } from './obj-statements.js';
import { triangulate } from './polygons.js';
import { uvBoundsOf } from './textures.js';
import { TwinFaces } from './twin-faces.js';

/** Reads Wavefront OBJ. Each object becomes a group of its name, with a group inside for each of its `g` groups. */
export async function read(file: ModelFile): Promise<Model3D> {
  const statements = new ObjStatements(file);
  const colors = linearColors(statements.colors.numbers, fullLevelOf(statements.colors.numbers));
  const parts = [...statements.parts.values()].map((part) => verticesOf(part, statements, colors, file));
  if (parts.every(({ vertices }) => vertices.indices?.length === 0)) {
    const [positions, normals] = [statements.positions.numbers, statements.normals.numbers];
    // A file of bare vertices pairs each with the normal of the same number.
    return modelOf(
      file,
      geometryOf({
        primitive: 'points',
        positions,
        colors,
        normals: normals.length === positions.length ? normals : undefined,
      }),
    );
  }

  // Twin faces (see twin-faces.ts) need separate sides only if materials or attributes can make them differ.
  const materials = new Set(parts.map(({ part }) => part.material));
  const canDiffer = materials.size > 1 || colors.length + statements.textureCoordinates.length > 0;
  const twins = new TwinFaces(canDiffer ? statements.faceCount : 0);
  for (const { part, vertices } of parts)
    if (canDiffer && part.primitive === 'triangles') twins.add(vertices.positions, part.elements.numbers);
  const faceHasTwin = twins.find();
  const library = new MaterialLibrary(file, () => uvBoundsOf([statements.textureCoordinates.numbers]));
  for (const names of statements.libraries) await library.add(names);

  const objects = new Map<string, Map<string, Model3D[]>>();
  let firstFace = 0;
  for (const each of parts) {
    const { object, group, material, faceCount } = each.part;
    if (each.vertices.indices?.length) {
      const groups = objects.get(object) ?? new Map<string, Model3D[]>();
      const models = groups.get(group) ?? [];
      objects.set(object, groups.set(group, models));
      models.push(...modelsOf(each, await library.spec(material), faceHasTwin, firstFace, file));
    }
    firstFace += faceCount;
  }
  const groupOf = (name: string, children: Model3D[]): Model3D =>
    new Model3DGroup({ name: name || undefined, children });
  return new Model3DGroup(
    [...objects].flatMap(([object, groups]) => {
      const children = [...groups].flatMap(([name, models]) =>
        object && (!name || name === object) ? models : groupOf(name, models),
      );
      return object ? groupOf(object, children) : children;
    }),
  );
}

interface PartVertices {
  readonly part: Part;
  readonly vertices: Vertices;
  /** For each triangle, the number of its face within the part. */
  readonly faces: Uint32Array;
}

function modelsOf(
  { part, vertices, faces }: PartVertices,
  spec: MaterialSpec | undefined,
  faceHasTwin: ((face: number) => boolean) | undefined,
  firstFace: number,
  file: ModelFile,
): Model3D[] {
  if (faceHasTwin && part.primitive === 'triangles') {
    const hasTwin = (triangle: number): boolean => faceHasTwin(firstFace + faces[triangle]);
    if (faces.some((_, triangle) => hasTwin(triangle)))
      return splitIntoModels(file, vertices, { specOf: () => spec, hasTwin });
  }
  return [modelOf(file, geometryOf(vertices), spec)];
}

/** One of the three indices of each of a part's vertices. */
function columnOf(triples: Float64Array, column: number): Float64Array {
  const indices = new Float64Array(triples.length / 3);
  for (let i = 0; i < indices.length; i++) indices[i] = triples[3 * i + column];
  return indices;
}

/** A part's polylines as pairs of indices, or its points as a plain list. */
function lineOrPointIndices({ elements: { numbers }, primitive }: Part): Uint32Array {
  const indices = new NumberList(numbers.length);
  for (let at = 0; at < numbers.length; at += 1 + numbers[at]) {
    for (let i = 1; i <= numbers[at]; i++) {
      if (primitive === 'lines' && i > 1) indices.push(numbers[at + i - 1]);
      if (primitive === 'points' || i > 1) indices.push(numbers[at + i]);
    }
  }
  return new Uint32Array(indices.numbers);
}

function verticesOf(part: Part, lists: ObjStatements, colors: Float64Array, file: ModelFile): PartVertices {
  const [points, uvs, normals] = [0, 1, 2].map((column) => columnOf(part.vertices.triples, column));
  const positions = gather(lists.positions.numbers, 3, points);
  const { indices, faces } =
    part.primitive === 'triangles'
      ? triangulate(positions, part.elements.numbers, file)
      : { indices: lineOrPointIndices(part), faces: new Uint32Array(0) };
  const hasUvs = lists.textureCoordinates.length > 0 && uvs.some((index) => index >= 0);
  const groupOf = (triangle: number): number => part.smoothingGroups.get(faces[triangle]);
  const vertices: Vertices = {
    primitive: part.primitive,
    indices,
    positions,
    colors: gather(colors, 4, points),
    normals: gather(lists.normals.numbers, 3, normals),
    textureCoordinates: hasUvs ? gather(lists.textureCoordinates.numbers, 2, uvs) : undefined,
    joins: lists.hasSmoothingGroups
      ? (first, second) => groupOf(first) !== 0 && groupOf(first) === groupOf(second)
      : undefined,
  };
  return { part, vertices, faces };
}
