import { toLinear } from '../../math/color.js';
import { Color } from '../../math/index.js';
import type { Model3D } from '../../scene/index.js';
import { meshOfWelded } from '../../shapes/mesh/normal-tools.js';
import { geometryOf } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { gather } from './number-list.js';
import { modelOf } from './paint.js';

const [HEADER, FACET, FIRST_CORNER, ATTRIBUTE] = [84, 50, 12, 48];

/** Facets' own normals are passed over: they are flat, and often wrong. */
export async function read(file: ModelFile): Promise<Model3D> {
  const { bytes, view } = file;
  const count = bytes.length < HEADER ? undefined : view.getUint32(HEADER - 4, true);
  // A binary file may begin with "solid" too, so its length is asked first.
  if (count !== undefined && HEADER + FACET * count === bytes.length) return readBinary(file, count);
  if (isText(file)) return (await import('./stl-text.js')).readText(file);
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
  const { positions, indices } = sharedCorners(view, count);
  if (colorAt < 'COLOR='.length) return modelOf(meshOfWelded(positions, indices));
  const color = Color.fromRgb(bytes[colorAt], bytes[colorAt + 1], bytes[colorAt + 2]);
  const colors = facetColors(view, count, color);
  if (!colors) return modelOf(meshOfWelded(positions, indices), { color });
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
): { positions: Float32Array; indices: Uint32Array } {
  const indices = new Uint32Array(3 * count);
  const mask = -1 >>> Math.clz32(1.5 * room + 2);
  const words = new Int32Array(3 * Math.floor(0.75 * mask));
  /** Open addressing. An entry is a vertex's number plus one, under the rest of its hash, which saves most comparisons. */
  const table = new Int32Array(mask + 1);
  let vertices = 0;
  for (let corner = 0, at = HEADER + FIRST_CORNER; corner < indices.length; corner++) {
    const x = bitsAt(view, at);
    const y = bitsAt(view, at + 4);
    const z = bitsAt(view, at + 8);
    at += corner % 3 === 2 ? FACET - 24 : 12;
    const hash = mix(mix(mix(x) ^ y) ^ z);
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      if (table[slot] === 0) {
        if (3 * vertices === words.length) return sharedCorners(view, count, 3 * count);
        words[3 * vertices] = x;
        words[3 * vertices + 1] = y;
        words[3 * vertices + 2] = z;
        table[slot] = (hash & ~mask) | ++vertices;
      }
      if ((table[slot] ^ hash) & ~mask) continue;
      const vertex = (indices[corner] = (table[slot] & mask) - 1);
      if (words[3 * vertex] === x && words[3 * vertex + 1] === y && words[3 * vertex + 2] === z) break;
    }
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
