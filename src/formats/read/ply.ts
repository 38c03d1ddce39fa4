import type { Model3D } from '../../scene/index.js';
import { NumberList } from '../../mesh/number-list.js';
import { gather, gatherVertices, inOrder, type VertexArrays } from '../../mesh/vertex-arrays.js';
import { quote } from '../../diagnostics/input-error.js';
import { type MaterialSpec, WHITE } from '../material-spec.js';
import {
  fullLevelOf,
  geometryOf,
  linearColors,
  modelOf,
  oneModelOf,
  splitIntoModels,
  type Vertices,
  withVDownwards,
} from './geometry.js';
import type { ModelFile } from './model-file.js';
import { type Column, type Element, readElements } from './ply-elements.js';
import { triangulate } from './polygons.js';
import { REPEATED } from './textures.js';
import { TwinFaces } from './twin-faces.js';

const POSITION = [/^x$/i, /^y$/i, /^z$/i];
const NORMAL = [/^n(ormal_)?x$/i, /^n(ormal_)?y$/i, /^n(ormal_)?z$/i];
const UV = [/^(texture_)?[us]$/i, /^(texture_)?[vt]$/i];
const RGB = [/^(diffuse_)?r(ed)?$/i, /^(diffuse_)?g(reen)?$/i, /^(diffuse_)?b(lue)?$/i];
const SPLAT_RGB = [/^f_dc_0$/, /^f_dc_1$/, /^f_dc_2$/];
const EDGE = [/^vertex_?1$/, /^vertex_?2$/];
const ALPHA = /^(diffuse_)?a(lpha)?$/i;
const [CORNERS, CORNER_UVS, TEXTURE_NUMBER] = [
  /^vertex_ind(ex|ices)$/,
  /^texcoord$/,
  /^(texnumber|texture_index)$/,
];
const WANTED = [
  POSITION,
  NORMAL,
  UV,
  RGB,
  SPLAT_RGB,
  EDGE,
  ALPHA,
  CORNERS,
  CORNER_UVS,
  TEXTURE_NUMBER,
].flat();
const SPLAT_DETAIL = /^(f_rest_\d+|scale_\d|rot_\d|opacity)$/;

/** The constant spherical harmonic, by which a Gaussian splat's `f_dc` values give its colour. */
const SH_CONSTANT = 0.5 / Math.sqrt(Math.PI);

/** Finds a property, and marks it as used. */
function useColumn(element: Element | undefined, name: RegExp, isList = false): Column | undefined {
  const column = element?.columns.find((each) => name.test(each.name) && isList === Boolean(each.countType));
  if (column) column.isUsed = true;
  return column;
}

/** The named properties side by side. The result is empty unless the element has them all. */
function interleaved(element: Element | undefined, names: readonly RegExp[]): Float64Array {
  if (!names.every((name) => element?.columns.some((column) => name.test(column.name))))
    return new Float64Array(0);
  const columns = names.flatMap((name) => useColumn(element, name)?.values ?? []);
  const width = names.length;
  const numbers = new Float64Array(columns.length === width ? width * columns[0].length : 0);
  for (const [first, column] of columns.entries())
    for (let at = first, item = 0; at < numbers.length; at += width) numbers[at] = column.get(item++);
  return numbers;
}

function colorsOf(element: Element | undefined): Float64Array {
  // Whole numbers run to at least 255, however dark the model is.
  const fullOf = (name: RegExp, levels: Float64Array): number =>
    Math.max(fullLevelOf(levels), useColumn(element, name)?.type.isFloat ? 1 : 255);
  const rgb = interleaved(element, RGB);
  if (rgb.length === 0)
    return linearColors(
      interleaved(element, SPLAT_RGB).map((dc) => 0.5 + SH_CONSTANT * dc),
      1,
    );
  const colors = linearColors(rgb, fullOf(RGB[0], rgb));
  const alphas = interleaved(element, [ALPHA]);
  // Scanners write an alpha of zero throughout when they have none.
  if (alphas.some(Boolean)) {
    const full = fullOf(ALPHA, alphas);
    for (let item = 0; item < alphas.length; item++) colors[4 * item] = alphas[item] / full;
  }
  return colors;
}

/** Reads Stanford PLY: faces, strips and edges, or points if the file has none of those. */
export async function read(file: ModelFile): Promise<Model3D> {
  const { elements, textures } = readElements(file, (name) => WANTED.some((wanted) => wanted.test(name)));
  const [vertex, face, strips, edge] = ['vertex', 'face', 'tristrips', 'edge'].map((name) =>
    elements.find((element) => element.name === name && element.count > 0),
  );
  const vertices = {
    positions: interleaved(vertex, POSITION),
    normals: interleaved(edge && !face && !strips ? undefined : vertex, NORMAL),
    textureCoordinates: withVDownwards(interleaved((face ?? strips) ? vertex : undefined, UV)),
    colors: colorsOf(vertex),
  };
  const count = vertices.positions.length / 3;
  const checked = (index: number): number => {
    if (index === index >>> 0 && index < count) return index | 0;
    throw file.error(`there is no vertex ${index}: it has ${count}, counted from 0`);
  };
  const specs: (MaterialSpec | undefined)[] = [];
  const hasUvs = vertices.textureCoordinates.length > 0 || useColumn(face, CORNER_UVS, true);
  if (textures.length > 0 && !hasUvs) file.leaveOut('the textures of parts that have no texture coordinates');
  for (const uri of hasUvs ? textures : []) {
    const image = await file.image(uri);
    specs.push(image && { base: { color: WHITE, texture: { image, ...REPEATED } } });
  }

  const models = face ? faceModels(vertices, face, specs, checked, file) : [];
  const add = (shape: Vertices, spec?: MaterialSpec): void => {
    if (shape.indices?.length !== 0) models.push(modelOf(file, geometryOf(shape), spec));
  };
  if (strips) add({ ...vertices, indices: stripIndices(strips, checked, file) }, specs[0]);
  if (edge) add(edgeLines(vertices, edge, checked));
  if (models.length === 0) add({ ...vertices, primitive: 'points' });
  reportUnused(elements, file);
  return oneModelOf(models);
}

function reportUnused(elements: readonly Element[], file: ModelFile): void {
  for (const { name, count, columns } of elements) {
    const unused = count > 0 ? columns.filter(({ isUsed }) => !isUsed) : [];
    const isSplats = columns.some((column) => SPLAT_RGB[0].test(column.name));
    if (unused.length > 0 && unused.length === columns.length) file.leaveOut('PLY elements', quote(name));
    else {
      for (const column of unused) {
        if (isSplats && SPLAT_DETAIL.test(column.name))
          file.leaveOut('the shape, opacity and sheen of Gaussian splats, which are drawn as points');
        else file.leaveOut(`${name} properties`, quote(column.name));
      }
    }
  }
}

function faceModels(
  vertices: Required<VertexArrays>,
  face: Element,
  specs: readonly (MaterialSpec | undefined)[],
  checked: (index: number) => number,
  file: ModelFile,
): Model3D[] {
  const lists = useColumn(face, CORNERS, true)?.values;
  if (!lists) throw file.error('its faces have no list named vertex_indices');
  const uvLists = useColumn(face, CORNER_UVS, true)?.values;
  const textureNumbers = specs.length > 0 ? useColumn(face, TEXTURE_NUMBER)?.values : undefined;
  if (specs.length > 1 && !textureNumbers) file.leaveOut('textures after the first, which no face names');
  const faceColors = vertices.colors.length ? new Float64Array(0) : colorsOf(face);
  const numbers = lists.numbers;
  for (let at = 0; at < numbers.length;)
    for (let left = numbers[at++] | 0; left > 0; left--) checked(numbers[at++]);
  const uvs = new NumberList();
  const { indices: corners, faces } = triangulate(
    vertices.positions,
    numbers,
    file,
    uvLists && cornerCopier(uvLists, uvs),
  );
  if (faces.length === 0) return [];

  let shape: Vertices = { ...vertices, indices: corners };
  // Values that belong to a face or to its corners cannot go on shared vertices.
  if (uvLists ?? faceColors.length) {
    shape = {
      ...gatherVertices(vertices, corners),
      ...(uvLists && { textureCoordinates: withVDownwards(uvs.numbers) }),
      ...(faceColors.length && {
        colors: gather(
          faceColors,
          4,
          corners.map((_, at) => faces[Math.floor(at / 3)]),
        ),
      }),
      indices: inOrder(corners.length),
    };
  }
  // Twin faces (see twin-faces.ts) need separate sides only if colours or textures can make them differ.
  const canDiffer = specs.length > 0 || Boolean(shape.colors?.length);
  const faceHasTwin = canDiffer
    ? new TwinFaces(face.count).add(vertices.positions, numbers).find()
    : undefined;
  if (!faceHasTwin && !textureNumbers) return [modelOf(file, geometryOf(shape), specs[0])];
  return splitIntoModels(file, shape, {
    specOf(triangle) {
      const number = textureNumbers?.get(faces[triangle]) ?? 0;
      if (number >= specs.length) file.leaveOut('textures that the header does not name');
      return specs[number];
    },
    hasTwin: faceHasTwin && ((triangle) => faceHasTwin(faces[triangle])),
  });
}

/** A function that copies a corner's texture coordinates from the faces' lists to `uvs`. Faces must come in order. */
function cornerCopier(lists: NumberList, uvs: NumberList): (face: number, corner: number) => void {
  let [current, start] = [0, 0];
  return (face, corner) => {
    for (; current < face; current++) start += 1 + lists.get(start);
    for (let part = 2 * corner; part < 2 * corner + 2; part++)
      uvs.push(part < lists.get(start) ? lists.get(start + 1 + part) : 0);
  };
}

function edgeLines(vertices: VertexArrays, edge: Element, checked: (index: number) => number): Vertices {
  const indices = Uint32Array.from(interleaved(edge, EDGE), checked);
  const colors = colorsOf(edge);
  if (colors.length === 0) return { ...vertices, primitive: 'lines', indices };
  return {
    primitive: 'lines',
    positions: gather(vertices.positions, 3, indices),
    colors: gather(
      colors,
      4,
      indices.map((_, end) => end >> 1),
    ),
    indices: inOrder(indices.length),
  };
}

/** The triangles of the strips. An index of -1 starts a new strip. */
function stripIndices(strips: Element, checked: (index: number) => number, file: ModelFile): Uint32Array {
  const lists = useColumn(strips, CORNERS, true)?.values ?? new NumberList();
  const indices = new NumberList();
  for (let at = 0; at < lists.length;) {
    for (let left = lists.get(at++), run = 0; left > 0; left--, at++) {
      run = lists.get(at) === -1 ? 0 : run + 1;
      if (run >= 3)
        for (const back of run % 2 ? [2, 1, 0] : [1, 2, 0]) indices.push(checked(lists.get(at - back)));
    }
  }
  file.checkLimit('triangles', indices.length / 3);
  return new Uint32Array(indices.numbers);
}
