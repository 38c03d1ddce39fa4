import { type Geometry3D, type Model3D, Model3DGroup } from '../../scene/index.js';
import { NumberList } from '../../mesh/number-list.js';
import { gather } from '../../mesh/vertex-arrays.js';
import { geometryOf } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { MaterialLibrary } from './mtl.js';
import { ObjStatements, type Part } from './obj-statements.js';
import { modelOf, type Paint } from './paint.js';
import { cutPolygon } from './polygons.js';

export async function read(file: ModelFile): Promise<Model3D> {
  const statements = new ObjStatements(file);
  const parts = [...statements.parts.values()].flatMap((part) => {
    const geometry = geometryFor(part, statements, file);
    return geometry ? [{ object: part.object, material: part.material, geometry }] : [];
  });
  if (parts.length === 0) {
    const { positions, colors } = statements;
    return modelOf(geometryOf({ primitive: 'points', positions: positions.numbers, colors: colors.numbers }));
  }

  const library = new MaterialLibrary(file);
  for (const names of statements.libraries) await library.add(names);
  const paints = new Map<string, Paint | undefined>();
  const objects = new Map<string, Model3D[]>();
  for (const { object, material, geometry } of parts) {
    if (!paints.has(material)) paints.set(material, await library.paint(material));
    const models = objects.get(object) ?? [];
    objects.set(object, models);
    models.push(modelOf(geometry, paints.get(material)));
  }
  return new Model3DGroup(
    [...objects].map(([name, children]) => new Model3DGroup({ name: name || undefined, children })),
  );
}

/** One of the three indices of each of a part's vertices. */
function picksOf(triples: Float64Array, list: number): Float64Array {
  const picks = new Float64Array(triples.length / 3);
  for (let i = 0; i < picks.length; i++) picks[i] = triples[3 * i + list];
  return picks;
}

/** A part's elements as plain triangles, lines or points; and if `groups` is given, each triangle's smoothing group. */
function indicesOf(part: Part, positions: Float64Array, file: ModelFile, groups?: NumberList): Uint32Array {
  const elements = part.elements.numbers;
  const indices = new NumberList(elements.length);
  for (let at = 0, end; at < elements.length; at = end) {
    const start = at + 2;
    end = start + elements[at + 1];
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
    while (groups && 3 * groups.length < indices.length) groups.push(elements[at]);
  }
  return new Uint32Array(indices.numbers);
}

function geometryFor(part: Part, pools: ObjStatements, file: ModelFile): Geometry3D | undefined {
  const { triples } = part.vertices;
  const [vertices, uvs, normals] = [0, 1, 2].map((list) => picksOf(triples, list));
  const positions = gather(pools.positions.numbers, 3, vertices);
  const groups = pools.hasSmoothingGroups ? new NumberList() : undefined;
  const indices = indicesOf(part, positions, file, groups);
  if (indices.length === 0) return undefined;
  const hasUvs = pools.textureCoordinates.length > 0 && uvs.some((index) => index >= 0);
  return geometryOf({
    primitive: part.primitive,
    indices,
    positions,
    colors: gather(pools.colors.numbers, 4, vertices),
    normals: gather(pools.normals.numbers, 3, normals),
    textureCoordinates: hasUvs ? gather(pools.textureCoordinates.numbers, 2, uvs) : undefined,
    joins: groups && ((first, second) => groups.get(first) !== 0 && groups.get(first) === groups.get(second)),
  });
}
