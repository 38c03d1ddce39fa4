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
import { cutPolygon } from './polygons.js';
import { uvBoundsOf } from './textures.js';
import { hashPositions, TwinFaces } from './twin-faces.js';

/** Reads Wavefront OBJ. Each object becomes a group of its name, with a group inside for each of its `g` groups. */
export async function read(file: ModelFile): Promise<Model3D> {
  const statements = new ObjStatements(file);
  const colors = linearColors(statements.colors.numbers, fullLevelOf(statements.colors.numbers));
  const parts = [...statements.parts.values()].map((part) => verticesOf(part, statements, colors, file));
  if (parts.every(({ vertices }) => vertices.indices?.length === 0))
    return modelOf(
      file,
      geometryOf({ primitive: 'points', positions: statements.positions.numbers, colors }),
    );

  // Twins look alike unless something can tell them apart.
  const canDiffer = parts.length > 1 || colors.length + statements.textureCoordinates.length > 0;
  const twins = canDiffer ? twinsAmong(parts, statements.faceCount) : undefined;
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
      models.push(...modelsOf(each, await library.spec(material), twins, firstFace, file));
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
  readonly faces: NumberList;
}

function modelsOf(
  { part, vertices, faces }: PartVertices,
  spec: MaterialSpec | undefined,
  twins: TwinFaces | undefined,
  firstFace: number,
  file: ModelFile,
): Model3D[] {
  if (twins?.found && part.primitive === 'triangles') {
    const hasTwin = (triangle: number): boolean => twins.has(firstFace + faces.get(triangle));
    if (faces.numbers.some((_, triangle) => hasTwin(triangle)))
      return splitIntoModels(file, vertices, { specOf: () => spec, hasTwin });
  }
  return [modelOf(file, geometryOf(vertices), spec)];
}

function twinsAmong(parts: readonly PartVertices[], faceCount: number): TwinFaces {
  const twins = new TwinFaces(faceCount);
  for (const { part, vertices } of parts) {
    if (part.primitive !== 'triangles') continue;
    const [hashes, elements] = [hashPositions(vertices.positions), part.elements.numbers];
    for (let at = 0; at < elements.length; at += 1 + elements[at])
      twins.add(hashes, elements, at + 1, at + 1 + elements[at]);
  }
  return twins;
}

/** One of the three indices of each of a part's vertices. */
function columnOf(triples: Float64Array, column: number): Float64Array {
  const indices = new Float64Array(triples.length / 3);
  for (let i = 0; i < indices.length; i++) indices[i] = triples[3 * i + column];
  return indices;
}

/** A part's elements as plain triangles, lines or points. */
function indicesOf(part: Part, positions: Float64Array, faces: NumberList, file: ModelFile): Uint32Array {
  const elements = part.elements.numbers;
  const indices = new NumberList(elements.length);
  for (let at = 0, face = 0, end; at < elements.length; at = end, face++) {
    const start = at + 1;
    end = start + elements[at];
    if (part.primitive === 'lines') {
      for (let i = start + 1; i < end; i++)
        for (let side = i - 1; side <= i; side++) indices.push(elements[side]);
    } else if (part.primitive === 'points' || end - start === 3) {
      for (let i = start; i < end; i++) indices.push(elements[i]);
    } else {
      const polygon: number[] = [];
      for (let i = start; i < end; i++) polygon.push(elements[i] | 0);
      for (const corner of cutPolygon(positions, polygon, file)) indices.push(polygon[corner]);
    }
    while (3 * faces.length < indices.length) faces.push(face);
  }
  return new Uint32Array(indices.numbers);
}

function verticesOf(part: Part, lists: ObjStatements, colors: Float64Array, file: ModelFile): PartVertices {
  const [points, uvs, normals] = [0, 1, 2].map((column) => columnOf(part.vertices.triples, column));
  const positions = gather(lists.positions.numbers, 3, points);
  const faces = new NumberList(part.faceCount);
  const hasUvs = lists.textureCoordinates.length > 0 && uvs.some((index) => index >= 0);
  const groupOf = (triangle: number): number => part.smoothingGroups.get(faces.get(triangle));
  const vertices: Vertices = {
    primitive: part.primitive,
    indices: indicesOf(part, positions, faces, file),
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
