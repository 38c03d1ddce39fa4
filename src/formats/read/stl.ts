import { quote } from '../../diagnostics/input-error.js';
import { toLinear } from '../../math/color.js';
import { Color } from '../../math/index.js';
import { type Model3D, Model3DGroup } from '../../scene/index.js';
import { geometryOf, type Vertices } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { gather, NumberList } from './number-list.js';
import { modelOf } from './paint.js';
import { cutPolygon } from './polygons.js';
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
  return /^\s*solid/im.test(start) && !start.slice(0, 512).includes('\0');
}

function readBinary(file: ModelFile, count: number): Model3D {
  file.checkLimit('triangles', count);
  const { view, bytes } = file;
  const colorAt = file.characters(0, HEADER - 8).indexOf('COLOR=') + 'COLOR='.length;
  if (colorAt < 'COLOR='.length)
    return modelOf(geometryOf({ ...sharedCorners(view, count), isWelded: true }));
  const color = Color.fromRgb(bytes[colorAt], bytes[colorAt + 1], bytes[colorAt + 2]);
  const { positions, indices } = sharedCorners(view, count);
  const colors = facetColors(view, count, color);
  if (!colors) return modelOf(geometryOf({ positions, indices }), { color });
  return modelOf(geometryOf({ positions: gather(positions, 3, indices), colors }));
}

/**
 * Equal corners become one vertex, which leaves a sixth as many for every later step. A closed surface has
 * half as many vertices as triangles, so a table that small is tried first.
 */
function sharedCorners(
  view: DataView,
  count: number,
  room = 0.6 * count,
): Required<Pick<Vertices, 'positions' | 'indices'>> {
  const indices = new Uint32Array(3 * count);
  const mask = 2 ** Math.ceil(Math.log2(1.5 * room + 2)) - 1;
  const words = new Int32Array(3 * Math.floor(0.75 * mask));
  /** Open addressing; an entry is a vertex's number plus one. */
  const table = new Uint32Array(mask + 1);
  let vertices = 0;
  for (let corner = 0, at = HEADER + FIRST_CORNER; corner < indices.length; corner++) {
    const x = bitsAt(view, at);
    const y = bitsAt(view, at + 4);
    const z = bitsAt(view, at + 8);
    at += corner % 3 === 2 ? FACET - 24 : 12;
    let slot = mix(mix(mix(x) ^ y) ^ z) & mask;
    let entry = table[slot];
    while (entry && (words[3 * entry - 3] !== x || words[3 * entry - 2] !== y || words[3 * entry - 1] !== z))
      entry = table[(slot = (slot + 1) & mask)];
    if (!entry) {
      if (3 * vertices === words.length) return sharedCorners(view, count, 3 * count);
      words[3 * vertices] = x;
      words[3 * vertices + 1] = y;
      words[3 * vertices + 2] = z;
      entry = table[slot] = ++vertices;
    }
    indices[corner] = entry - 1;
  }
  return { positions: new Float32Array(words.buffer, 0, 3 * vertices), indices };
}

/** A float's bits, with -0 as 0. */
function bitsAt(view: DataView, at: number): number {
  const bits = view.getInt32(at, true);
  return bits << 1 ? bits : 0;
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
      if (found < 3) throw words.error(`this facet has ${found} corners, not 3`);
      if (found > 3) cutLastFacet(corners, facetStart);
      facetStart = corners.length;
    } else if (word.startsWith('solid')) {
      solids.push({ name: words.rest(), corners: (corners = new NumberList()) });
      [facetStart, isOpen] = [0, true];
    } else if (word.startsWith('end') && (word.startsWith('endsolid') || word === 'end')) {
      isOpen &&= !/^\s*solid|^endsolid/i.test(word === 'end' ? words.rest() : word + words.rest());
    } else if (word === 'color') words.rest();
    else if (solids.length > 0 && !['facet', 'outer', 'loop', 'endfacet'].includes(word))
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

/** Some old converters write whole polygons. */
function cutLastFacet(corners: NumberList, start: number): void {
  const polygon = corners.numbers.slice(start);
  const order = cutPolygon(
    polygon,
    Array.from({ length: polygon.length / 3 }, (_, i) => i),
  );
  corners.length = start;
  for (const part of gather(polygon, 3, order)) corners.push(part);
}
