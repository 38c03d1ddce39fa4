import { FACET } from '../../mesh/native/layout.js';
import { toLinear } from '../../math/color.js';
import { Color } from '../../math/index.js';
import type { Model3D } from '../../scene/index.js';
import { gather } from '../../mesh/vertex-arrays.js';
import { geometryOf, weldedGeometryOf } from './geometry.js';
import { type ModelFile, viewOf } from './model-file.js';
import { modelOf } from './paint.js';
import { sharedCorners } from './stl-corners.js';

const HEADER = 84;
/** Within a facet. */
const ATTRIBUTE = 48;

/** Facets' own normals are passed over: they are flat, and often wrong. */
export async function read(file: ModelFile): Promise<Model3D> {
  const { length } = file.parts;
  const count =
    length < HEADER ? undefined : viewOf(file.parts.subarray(HEADER - 4, HEADER)).getUint32(0, true);
  // A binary file may begin with "solid" too, so its length is asked first.
  if (count !== undefined && HEADER + FACET * count === length) return readBinary(file, count);
  if (isText(file)) return (await import('./stl-text.js')).readText(file);
  if (count === undefined) throw file.error(`it is cut short: its ${length} bytes are less than a header`);
  const held = Math.floor((length - HEADER) / FACET);
  if (count > held) throw file.error(`it is cut short: it counts ${count} triangles, but holds only ${held}`);
  if (count === 0 && (length - HEADER) % FACET === 0) return readBinary(file, held);
  if (held > count)
    file.warn(`${file.name} counts ${count} triangles; the bytes after those are passed over`);
  return readBinary(file, count);
}

function isText({ parts, files }: ModelFile): boolean {
  const start = files.decodeText(parts.subarray(0, 1024));
  return /^\s*solid/im.test(start) && !start.slice(0, 512).includes('\0');
}

function readBinary(file: ModelFile, count: number): Model3D {
  file.checkLimit('triangles', count);
  const colorAt = file.characters(0, HEADER - 8).indexOf('COLOR=') + 'COLOR='.length;
  const { positions, indices } = sharedCorners({
    length: FACET * count,
    subarray: (start, end) => file.parts.subarray(HEADER + start, HEADER + end),
  });
  if (colorAt < 'COLOR='.length) return modelOf(weldedGeometryOf(positions, indices));
  const { view, bytes } = file;
  const color = Color.fromRgb(bytes[colorAt], bytes[colorAt + 1], bytes[colorAt + 2]);
  const colors = facetColors(view, count, color);
  if (!colors) return modelOf(weldedGeometryOf(positions, indices), { color });
  return modelOf(geometryOf({ positions: gather(positions, 3, indices), colors }));
}

/** Materialise's convention: five bits each of red, green and blue, unless the top bit asks for the header's. */
function facetColors(view: DataView, count: number, whole: Color): Float64Array | undefined {
  const attributes = new Uint16Array(count).map((_, i) =>
    view.getUint16(HEADER + FACET * i + ATTRIBUTE, true),
  );
  if (attributes.every((bits) => bits === 0 || bits >> 15)) return undefined;
  const levels = Array.from({ length: 32 }, (_, level) => toLinear((level * 255) / 31));
  const shared = whole.toArray();
  const colors = new Float64Array(12 * count).fill(1);
  for (let corner = 0; corner < 3 * count; corner++) {
    const bits = attributes[Math.floor(corner / 3)];
    for (let part = 0; part < 3; part++)
      colors[4 * corner + 1 + part] = bits >> 15 ? shared[1 + part] : levels[(bits >> (5 * part)) & 31];
  }
  return colors;
}
