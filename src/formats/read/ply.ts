import { toLinear } from '../../math/color.js';
import type { Model3D } from '../../scene/index.js';
import { geometryOf, type Vertices } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { gather, NumberList } from './number-list.js';
import { modelOf, WHITE } from './paint.js';
import { type Column, type Element, readElements } from './ply-elements.js';
import { cutPolygon } from './polygons.js';

const POSITION = [/^x$/, /^y$/, /^z$/];
const NORMAL = [/^n(ormal_)?x$/, /^n(ormal_)?y$/, /^n(ormal_)?z$/];
const UV = [/^(texture_)?[us]$/, /^(texture_)?[vt]$/];
const RGB = [/^(diffuse_)?r(ed)?$/, /^(diffuse_)?g(reen)?$/, /^(diffuse_)?b(lue)?$/];
const EDGE = [/^vertex1$/, /^vertex2$/];
const [ALPHA, CORNERS, CORNER_UVS] = [/^(diffuse_)?alpha$/, /^vertex_ind(ex|ices)$/, /^texcoord$/];
const WANTED = [...POSITION, ...NORMAL, ...UV, ...RGB, ...EDGE, ALPHA, CORNERS, CORNER_UVS];

function columnOf(element: Element | undefined, name: RegExp, isList = false): Column | undefined {
  return element?.columns.find((column) => name.test(column.name) && isList === Boolean(column.countType));
}

/** The named columns side by side, or nothing unless all are there. */
function interleaved(element: Element | undefined, names: readonly RegExp[]): Float64Array {
  const columns = names.flatMap((name) => columnOf(element, name)?.values ?? []);
  const width = names.length;
  const numbers = new Float64Array(columns.length === width ? width * columns[0].length : 0);
  for (let at = 0; at < numbers.length; at++) numbers[at] = columns[at % width].get(Math.floor(at / width));
  return numbers;
}

function colorsOf(element: Element | undefined): Float64Array {
  const rgb = interleaved(element, RGB);
  const type = columnOf(element, RGB[0])?.type;
  const full = type?.size === 2 ? 65535 : type?.isFloat && rgb.every((part) => part <= 1) ? 1 : 255;
  // Scanners write an alpha of zero throughout when they have none.
  const given = interleaved(element, [ALPHA]);
  const alphas = given.some(Boolean) ? given : undefined;
  return new Float64Array((4 * rgb.length) / 3).map((_, at) =>
    at % 4 ? toLinear((255 * rgb[3 * (at >> 2) + (at % 4) - 1]) / full) : (alphas?.[at >> 2] ?? full) / full,
  );
}

function downwards(uvs: Float64Array): Float64Array {
  return uvs.map((part, at) => (at % 2 ? 1 - part : part));
}

export async function read(file: ModelFile): Promise<Model3D> {
  const { elements, texture } = readElements(file, (name) => WANTED.some((wanted) => wanted.test(name)));
  const [vertex, face, strips, edge] = ['vertex', 'face', 'tristrips', 'edge'].map((name) =>
    elements.find((element) => element.name === name && element.count > 0),
  );
  const vertices = {
    positions: interleaved(vertex, POSITION),
    normals: interleaved(vertex, NORMAL),
    textureCoordinates: downwards(interleaved(vertex, UV)),
    colors: colorsOf(vertex),
  };
  const count = vertices.positions.length / 3;
  const checked = (index: number): number => {
    if (Number.isInteger(index) && index >= 0 && index < count) return index;
    throw file.error(`there is no vertex ${index}: it has ${count}, counted from 0`);
  };
  let shape: Vertices;
  if (face) shape = withFaces(vertices, face, checked);
  else if (strips) shape = { ...vertices, indices: stripIndices(strips, checked) };
  else if (edge) shape = { ...vertices, primitive: 'lines', indices: interleaved(edge, EDGE).map(checked) };
  else shape = { ...vertices, primitive: 'points' };
  if (shape.indices?.length === 0) shape = { ...vertices, primitive: 'points' };
  file.checkLimit('triangles', (shape.indices?.length ?? 0) / 3);
  const image = texture && shape.textureCoordinates?.length ? await file.image(texture) : undefined;
  return modelOf(geometryOf(shape), image && { color: WHITE, texture: { image } });
}

function withFaces(
  vertices: Record<'positions' | 'normals' | 'textureCoordinates' | 'colors', Float64Array>,
  face: Element,
  checked: (index: number) => number,
): Vertices {
  const lists = columnOf(face, CORNERS, true)?.values ?? new NumberList();
  const uvLists = columnOf(face, CORNER_UVS, true)?.values;
  const faceColors = vertices.colors.length ? new Float64Array(0) : colorsOf(face);
  const [indices, faces, uvs] = [new NumberList(), new NumberList(), new NumberList()];
  for (let at = 0, uvAt = 0, number = 0; at < lists.length; number++) {
    const polygon: number[] = [];
    for (let left = lists.get(at++); left > 0; left--) polygon.push(checked(lists.get(at++)));
    for (const corner of cutPolygon(vertices.positions, polygon)) {
      indices.push(polygon[corner]);
      if (faceColors.length) faces.push(number);
      for (let part = 2 * corner; uvLists && part < 2 * corner + 2; part++)
        uvs.push(part < uvLists.get(uvAt) ? uvLists.get(uvAt + 1 + part) : 0);
    }
    uvAt += 1 + (uvLists?.get(uvAt) ?? 0);
  }
  const { numbers } = indices;
  if (!faces.length && !uvs.length) return { ...vertices, indices: numbers };
  // What belongs to a face or its corners cannot be on shared vertices.
  return {
    positions: gather(vertices.positions, 3, numbers),
    normals: gather(vertices.normals, 3, numbers),
    textureCoordinates: uvs.length ? downwards(uvs.numbers) : gather(vertices.textureCoordinates, 2, numbers),
    colors: faces.length ? gather(faceColors, 4, faces.numbers) : gather(vertices.colors, 4, numbers),
    indices: numbers.map((_, corner) => corner),
  };
}

/** -1 starts a new strip. */
function stripIndices(strips: Element, checked: (index: number) => number): Float64Array {
  const lists = columnOf(strips, CORNERS, true)?.values ?? new NumberList();
  const indices = new NumberList();
  for (let at = 0; at < lists.length;) {
    for (let left = lists.get(at++), run = 0; left > 0; left--, at++) {
      run = lists.get(at) === -1 ? 0 : run + 1;
      if (run >= 3)
        for (const back of run % 2 ? [2, 1, 0] : [1, 2, 0]) indices.push(checked(lists.get(at - back)));
    }
  }
  return indices.numbers;
}
