import { quote } from '../../diagnostics/input-error.js';
import { toLinear } from '../../math/color.js';
import { Color } from '../../math/index.js';
import { type Model3D, Model3DGroup } from '../../scene/index.js';
import { geometryOf, type Vertices } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { gather, NumberList } from './number-list.js';
import { modelOf } from './paint.js';
import { Words } from './words.js';

const [HEADER, FACET, FIRST_CORNER, ATTRIBUTE] = [84, 50, 12, 48];

/** Facets' own normals are passed over: they are flat, and often wrong. */
export function read(file: ModelFile): Model3D {
  const { bytes, view } = file;
  const count = bytes.length < HEADER ? undefined : view.getUint32(HEADER - 4, true);
  // A binary file may begin with "solid" too, so its length is asked first.
  if (count !== undefined && HEADER + FACET * count === bytes.length) return readBinary(file, count);
  if (isText(file)) return readText(file);
  if (count === undefined)
    throw file.error(`it is cut short: its ${bytes.length} bytes are less than a header`);
  const held = Math.floor((bytes.length - HEADER) / FACET);
  if (count > held) throw file.error(`it is cut short: it counts ${count} triangles, but holds only ${held}`);
  if (count === 0 && (bytes.length - HEADER) % FACET === 0) return readBinary(file, held);
  if (held > count)
    file.warn(`${file.name} counts ${count} triangles; the bytes after those are passed over`);
  return readBinary(file, count);
}

function isText({ bytes, files }: ModelFile): boolean {
  const start = files.decodeText(bytes.subarray(0, 1024));
  return /^\s*solid/i.test(start) && !start.slice(0, 512).includes('\0');
}

function readBinary(file: ModelFile, count: number): Model3D {
  file.checkLimit('triangles', count);
  const { view, bytes } = file;
  const colorAt = file.characters(0, HEADER - 8).indexOf('COLOR=') + 'COLOR='.length;
  if (colorAt < 'COLOR='.length) return modelOf(geometryOf(sharedCorners(view, count)));
  const color = Color.fromRgb(bytes[colorAt], bytes[colorAt + 1], bytes[colorAt + 2]);
  const { positions, indices } = sharedCorners(view, count);
  const colors = facetColors(view, count, color);
  if (!colors) return modelOf(geometryOf({ positions, indices }), { color });
  return modelOf(geometryOf({ positions: gather(positions, 3, indices), colors }));
}

/** Corners with the same bits become one vertex, which leaves a sixth as many for every later step. */
function sharedCorners(view: DataView, count: number): Required<Pick<Vertices, 'positions' | 'indices'>> {
  const indices = new Uint32Array(3 * count);
  const words = new Int32Array(9 * count);
  const mask = 2 ** Math.ceil(Math.log2(3 * count + 2)) - 1;
  /** Open addressing; an entry is a vertex's number plus one. */
  const table = new Uint32Array(mask + 1);
  let vertices = 0;
  for (let corner = 0, at = HEADER + FIRST_CORNER; corner < indices.length; corner++) {
    const x = view.getInt32(at, true);
    const y = view.getInt32(at + 4, true);
    const z = view.getInt32(at + 8, true);
    at += corner % 3 === 2 ? FACET - 24 : 12;
    let slot = mix(mix(mix(x) ^ y) ^ z) & mask;
    let entry = table[slot];
    while (entry && (words[3 * entry - 3] !== x || words[3 * entry - 2] !== y || words[3 * entry - 1] !== z))
      entry = table[(slot = (slot + 1) & mask)];
    if (!entry) {
      words[3 * vertices] = x;
      words[3 * vertices + 1] = y;
      words[3 * vertices + 2] = z;
      entry = table[slot] = ++vertices;
    }
    indices[corner] = entry - 1;
  }
  return { positions: new Float32Array(words.buffer, 0, 3 * vertices), indices };
}

function mix(word: number): number {
  const product = Math.imul(word ^ (word >>> 16), 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Materialise's convention: five bits each of red, green and blue, unless the top bit asks for the header's. */
function facetColors(view: DataView, count: number, whole: Color): Float32Array | undefined {
  const attributes = new Uint16Array(count).map((_, i) =>
    view.getUint16(HEADER + FACET * i + ATTRIBUTE, true),
  );
  if (attributes.every((bits) => bits === 0 || bits >> 15)) return undefined;
  const colors = new Float32Array(12 * count);
  attributes.forEach((bits, facet) => {
    const own = [1, ...[0, 5, 10].map((shift) => toLinear((((bits >> shift) & 31) * 255) / 31))];
    for (let corner = 0; corner < 3; corner++)
      colors.set(bits >> 15 ? whole.toArray() : own, 12 * facet + 4 * corner);
  });
  return colors;
}

function readText(file: ModelFile): Model3D {
  const words = new Words(file.files.decodeText(file.bytes), file);
  const solids: { name: string; corners: NumberList }[] = [];
  let corners = new NumberList();
  let facetStart = 0;
  let isOpen = false;
  for (let word; (word = words.anyWord().toLowerCase());) {
    if (word === 'vertex') for (let axis = 0; axis < 3; axis++) corners.push(words.number(words.anyWord()));
    else if (word === 'normal') for (let axis = 0; axis < 3; axis++) words.word();
    else if (word === 'endloop') {
      const found = (corners.length - facetStart) / 3;
      if (found !== 3) throw words.error(`this facet has ${found} corners, not 3`);
      facetStart = corners.length;
    } else if (word.startsWith('solid')) {
      solids.push({ name: words.rest(), corners: (corners = new NumberList()) });
      [facetStart, isOpen] = [0, true];
    } else if (word.startsWith('end') && (word.startsWith('endsolid') || word === 'end')) {
      isOpen &&= !/^\s*solid|^endsolid/i.test(word === 'end' ? words.rest() : word + words.rest());
    } else if (word === 'color') words.rest();
    else if (!['facet', 'outer', 'loop', 'endfacet'].includes(word))
      throw words.error(
        words.remaining ? `${quote(word)} is not a word of STL` : 'the file is cut short here',
      );
  }
  if (isOpen || corners.length !== facetStart)
    throw words.error('the file is cut short: "endsolid" is missing');
  file.checkLimit(
    'triangles',
    solids.reduce((sum, solid) => sum + solid.corners.length / 9, 0),
  );
  const models = solids
    .filter((solid) => solid.corners.length > 0)
    .map(({ name, corners }) =>
      Object.assign(modelOf(geometryOf({ positions: corners.numbers })), { name: name || undefined }),
    );
  return models.length === 1 ? models[0] : new Model3DGroup(models);
}
