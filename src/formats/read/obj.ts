import { quote } from '../../diagnostics/input-error.js';
import { toLinear } from '../../math/color.js';
import { type Geometry3D, type Model3D, Model3DGroup } from '../../scene/index.js';
import { firstAlike } from '../../shapes/mesh/topology.js';
import { geometryOf, type Vertices } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { MaterialLibrary } from './mtl.js';
import { gather, NumberList } from './number-list.js';
import { modelOf, type Paint } from './paint.js';
import { cutPolygon } from './polygons.js';
import { Words } from './words.js';

type Primitive = NonNullable<Vertices['primitive']>;

const PRIMITIVES = new Map<string, Primitive>([
  ['f', 'triangles'],
  ['l', 'lines'],
  ['p', 'points'],
]);
/** In the order of a corner's indices. */
const LISTS = ['v', 'vt', 'vn'];
const LIST_NAMES = ['vertex', 'texture coordinate', 'normal'];

type Pools = Record<'positions' | 'textureCoordinates' | 'normals' | 'colors', Float64Array>;

/** What one object has of one material and one kind of primitive. */
interface Part {
  readonly object: string;
  readonly material: string;
  readonly primitive: Primitive;
  /** The three indices of each corner, with -1 for one that is absent. */
  readonly corners: NumberList;
}

export async function read(file: ModelFile): Promise<Model3D> {
  const words = new Words(file.files.decodeText(file.bytes), file);
  const { pools, libraries } = readPools(words);
  const parts = readParts(words, pools, file);
  if (parts.length === 0) return modelOf(geometryOf({ ...pools, primitive: 'points' }));

  const library = new MaterialLibrary(file);
  for (const names of libraries) await library.add(names);
  const paints = new Map<string, Paint | undefined>();
  const objects = new Map<string, Model3DGroup>();
  for (const part of parts) {
    const { object, material } = part;
    if (!paints.has(material)) paints.set(material, await library.paint(material));
    const group = objects.get(object) ?? new Model3DGroup({ name: object || undefined });
    objects.set(object, group);
    group.children.add(modelOf(geometryFor(part, pools), paints.get(material)));
  }
  return new Model3DGroup([...objects.values()]);
}

/** A pass of its own, since a face may name a vertex that comes after it. */
function readPools(words: Words): { pools: Pools; libraries: Set<string> } {
  const [positions, uvs, normals, colors] = Array.from({ length: 4 }, () => new NumberList());
  const libraries = new Set<string>();
  for (const keyword of words.keywords()) {
    if (keyword === 'v') {
      for (let axis = 0; axis < 3; axis++) positions.push(words.number());
      // One number more is a weight, and three more are a colour.
      const [red, green, blue] = [words.word(), words.word(), words.word()];
      if (!blue) continue;
      while (colors.length <= 4 * (positions.length / 3 - 1)) colors.push(1);
      const rgb = [red, green, blue].map((word) => words.number(word));
      for (const part of rgb) colors.push(toLinear(Math.max(...rgb) > 1.5 ? part : 255 * part));
    } else if (keyword === 'vn') for (let axis = 0; axis < 3; axis++) normals.push(words.number());
    else if (keyword === 'vt') {
      uvs.push(words.number());
      uvs.push(1 - words.number(words.word() || '0'));
    } else if (keyword === 'mtllib') libraries.add(words.rest());
  }
  while (colors.length > 0 && colors.length < (4 * positions.length) / 3) colors.push(1);
  libraries.delete('');
  const pools = {
    positions: positions.numbers,
    textureCoordinates: uvs.numbers,
    normals: normals.numbers,
    colors: colors.numbers,
  };
  return { pools, libraries };
}

function readParts(words: Words, pools: Pools, file: ModelFile): Part[] {
  const totals = [pools.positions.length / 3, pools.textureCoordinates.length / 2, pools.normals.length / 3];
  const soFar = [0, 0, 0];
  const parts = new Map<string, Part>();
  let [object, material] = ['', ''];
  let part: Part | undefined;
  let triangles = 0;

  function indexIn(list: number, text: string | undefined): number {
    // Some exporters number coordinates and normals that they never write.
    if (list > 0 && (!text || totals[list] === 0)) return -1;
    const given = Number(text);
    const index = given < 0 ? soFar[list] + given : given - 1;
    if (!Number.isInteger(index)) throw words.error(`${quote(text)} is not an index`);
    if (index >= 0 && index < totals[list]) return index;
    throw words.error(
      `there is no ${LIST_NAMES[list]} ${given}: the file has ${totals[list]}, counted from 1`,
    );
  }

  for (const keyword of words.keywords()) {
    const primitive = PRIMITIVES.get(keyword);
    if (!primitive) {
      if (LISTS.includes(keyword)) soFar[LISTS.indexOf(keyword)]++;
      else if (keyword === 'o' || keyword === 'g') [object, part] = [words.rest() || object, undefined];
      else if (keyword === 'usemtl') [material, part] = [words.rest(), undefined];
      else if (keyword === 'surf' || keyword === 'curv')
        file.warn('free-form curves and surfaces are left out');
      continue;
    }
    if (part?.primitive !== primitive) {
      const key = [object, material, primitive].join('\n');
      part = parts.get(key) ?? { object, material, primitive, corners: new NumberList() };
      file.checkLimit('models', parts.set(key, part).size);
    }
    const vertices: number[] = [];
    const others: number[] = [];
    for (let word; (word = words.word());) {
      const texts = word.includes('/') ? word.split('/') : [word];
      vertices.push(indexIn(0, texts[0]));
      others.push(indexIn(1, texts.at(1)), indexIn(2, texts.at(2)));
    }
    if (primitive === 'triangles' && vertices.length < 3 && words.remaining === 0)
      throw words.error('the file is cut short here');
    for (const corner of cornersOf(primitive, vertices, pools.positions)) {
      part.corners.push(vertices[corner]);
      part.corners.push(others[2 * corner]);
      part.corners.push(others[2 * corner + 1]);
    }
    if ((triangles += vertices.length - 2) > file.limits.triangles) file.checkLimit('triangles', triangles);
  }
  return [...parts.values()].filter(({ corners }) => corners.length > 0);
}

function cornersOf(primitive: Primitive, vertices: number[], positions: Float64Array): readonly number[] {
  if (primitive === 'triangles') return cutPolygon(positions, vertices);
  return vertices.flatMap((_, i) => (primitive === 'points' ? [i] : i > 0 ? [i - 1, i] : []));
}

/** Each different triple of indices becomes a vertex. */
function geometryFor({ primitive, corners }: Part, pools: Pools): Geometry3D {
  const indices = firstAlike(corners.numbers);
  const picks = LISTS.map(() => new NumberList());
  for (let corner = 0; corner < indices.length; corner++) {
    const isNew = indices[corner] === corner;
    indices[corner] = isNew ? picks[0].length : indices[indices[corner]];
    if (isNew) for (let list = 0; list < 3; list++) picks[list].push(corners.get(3 * corner + list));
  }
  const [vertices, uvs, normals] = picks.map(({ numbers }) => numbers);
  return geometryOf({
    primitive,
    indices,
    positions: gather(pools.positions, 3, vertices),
    colors: gather(pools.colors, 4, vertices),
    normals: gather(pools.normals, 3, normals),
    textureCoordinates: uvs.some((index) => index >= 0)
      ? gather(pools.textureCoordinates, 2, uvs)
      : undefined,
  });
}
