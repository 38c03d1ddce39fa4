import type { Model3D } from '../../scene/index.js';
import { NumberList } from '../../mesh/number-list.js';
import { gather, gatherVertices, inOrder } from '../../mesh/vertex-arrays.js';
import { linearOf } from './colors.js';
import { geometryOf, type Vertices } from './geometry.js';
import type { ModelFile } from './model-file.js';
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
  for (const [first, column] of columns.entries())
    for (let at = first, item = 0; at < numbers.length; at += width) numbers[at] = column.get(item++);
  return numbers;
}

function colorsOf(element: Element | undefined): Float64Array {
  const rgb = interleaved(element, RGB);
  const type = columnOf(element, RGB[0])?.type;
  const full = type?.size === 2 ? 65535 : type?.isFloat && rgb.every((part) => part <= 1) ? 1 : 255;
  // Scanners write an alpha of zero throughout when they have none.
  const given = interleaved(element, [ALPHA]);
  const alphas = given.some(Boolean) ? given : undefined;
  const colors = new Float64Array((4 * rgb.length) / 3);
  for (let item = 0; 4 * item < colors.length; item++) {
    colors[4 * item] = alphas ? alphas[item] / full : 1;
    for (let part = 0; part < 3; part++)
      colors[4 * item + 1 + part] = linearOf((255 * rgb[3 * item + part]) / full);
  }
  return colors;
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
    if (index === index >>> 0 && index < count) return index | 0;
    throw file.error(`there is no vertex ${index}: it has ${count}, counted from 0`);
  };
  let shape: Vertices;
  if (face) shape = withFaces(vertices, face, checked, file);
  else if (strips) shape = { ...vertices, indices: stripIndices(strips, checked) };
  else if (edge)
    shape = { ...vertices, primitive: 'lines', indices: Uint32Array.from(interleaved(edge, EDGE), checked) };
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
  file: ModelFile,
): Vertices {
  const lists = columnOf(face, CORNERS, true)?.values;
  if (!lists) throw file.error('its faces have no list named vertex_indices');
  const uvLists = columnOf(face, CORNER_UVS, true)?.values;
  const faceColors = vertices.colors.length ? new Float64Array(0) : colorsOf(face);
  const [indices, faces, uvs] = [new NumberList(lists.length), new NumberList(), new NumberList()];
  const isPlain = !uvLists && faceColors.length === 0;
  for (let at = 0, uvAt = 0, number = 0; at < lists.length; number++) {
    const count = lists.get(at++);
    if (count === 3 && isPlain) {
      for (let corner = 0; corner < 3; corner++) indices.push(checked(lists.get(at++)));
      continue;
    }
    const polygon: number[] = [];
    while (polygon.length < count) polygon.push(checked(lists.get(at++)));
    for (const corner of cutPolygon(vertices.positions, polygon, file)) {
      indices.push(polygon[corner]);
      if (faceColors.length) faces.push(number);
      for (let part = 2 * corner; uvLists && part < 2 * corner + 2; part++)
        uvs.push(part < uvLists.get(uvAt) ? uvLists.get(uvAt + 1 + part) : 0);
    }
    uvAt += 1 + (uvLists?.get(uvAt) ?? 0);
  }
  const numbers = new Uint32Array(indices.numbers);
  if (isPlain) return { ...vertices, indices: numbers };
  // What belongs to a face or its corners cannot be on shared vertices.
  return {
    ...gatherVertices(vertices, numbers),
    ...(uvs.length ? { textureCoordinates: downwards(uvs.numbers) } : {}),
    ...(faces.length ? { colors: gather(faceColors, 4, faces.numbers) } : {}),
    indices: inOrder(numbers.length),
  };
}

/** -1 starts a new strip. */
function stripIndices(strips: Element, checked: (index: number) => number): Uint32Array {
  const lists = columnOf(strips, CORNERS, true)?.values ?? new NumberList();
  const indices = new NumberList();
  for (let at = 0; at < lists.length;) {
    for (let left = lists.get(at++), run = 0; left > 0; left--, at++) {
      run = lists.get(at) === -1 ? 0 : run + 1;
      if (run >= 3)
        for (const back of run % 2 ? [2, 1, 0] : [1, 2, 0]) indices.push(checked(lists.get(at - back)));
    }
  }
  return new Uint32Array(indices.numbers);
}
