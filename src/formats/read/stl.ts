import type { Model3D } from '../../scene/index.js';
import { gather } from '../../mesh/vertex-arrays.js';
import { colorOf } from '../material-spec.js';
import { linearColors, modelOf, oneModelOf, splitIntoModels, weldedGeometryOf } from './geometry.js';
import { type ModelFile, viewOf } from './model-file.js';
import { FACET_BYTES, weldFacets } from '../../mesh/weld-facets.js';
import { twinTriangles } from './twin-faces.js';

const HEADER = 84;
/** Where a facet's two spare bytes are, which may hold its colour. */
const ATTRIBUTE = 48;
/** The colour of a plain facet among coloured ones. */
const PLAIN_FACET = [0.66, 0.72, 0.8];

/** Reads binary or text STL. The facets' own normals are often wrong, so normals are computed instead. */
export async function read(file: ModelFile): Promise<Model3D> {
  const { length } = file.parts;
  const count =
    length < HEADER ? undefined : viewOf(file.parts.subarray(HEADER - 4, HEADER)).getUint32(0, true);
  // A binary file may begin with "solid" too, so the length is checked first.
  if (count !== undefined && HEADER + FACET_BYTES * count === length) return readBinary(file, count);
  if (isText(file)) return (await import('./stl-text.js')).readText(file);
  if (count === undefined) throw file.error(`it is cut short: its ${length} bytes are less than a header`);
  const held = Math.floor((length - HEADER) / FACET_BYTES);
  if (count > held) throw file.error(`it is cut short: it counts ${count} triangles, but holds only ${held}`);
  if (count === 0 && (length - HEADER) % FACET_BYTES === 0) return readBinary(file, held);
  if (held > count) file.leaveOut(`the bytes after the ${count} triangles that the header counts`);
  return readBinary(file, count);
}

function isText(file: ModelFile): boolean {
  const start = file.decodeText(file.parts.subarray(0, 1024));
  return /^\s*solid/im.test(start) && !start.slice(0, 512).includes('\0');
}

function readBinary(file: ModelFile, count: number): Model3D {
  file.checkLimit('triangles', count);
  const colorAt = file.characters(0, HEADER - 8).indexOf('COLOR=');
  const headerColor =
    colorAt < 0 ? undefined : Array.from(file.parts.subarray(colorAt + 6, colorAt + 9), (byte) => byte / 255);
  let hasAttributes = false as boolean;
  const { positions, indices } = weldFacets({
    length: FACET_BYTES * count,
    subarray(start, end) {
      const facets = file.parts.subarray(HEADER + start, HEADER + end);
      hasAttributes ||= headerColor !== undefined || hasTopBit(facets);
      return facets;
    },
  });
  const colors = hasAttributes ? facetColors(file.view, count, headerColor) : undefined;
  if (!colors)
    return modelOf(
      file,
      weldedGeometryOf(positions, indices),
      headerColor && { base: { color: colorOf(headerColor) } },
    );
  const hasTwin = twinTriangles(positions, indices);
  const vertices = { positions: gather(positions, 3, indices), colors };
  return oneModelOf(splitIntoModels(file, vertices, { specOf: () => undefined, hasTwin }));
}

/** Whether the top bit of any facet's attribute is set. */
function hasTopBit(facets: Uint8Array): boolean {
  for (let at = ATTRIBUTE + 1; at < facets.length; at += FACET_BYTES) if (facets[at] > 127) return true;
  return false;
}

/**
 * A colour for each corner, from five bits each of red, green and blue. Materialise Magics puts a colour in the header
 * and red in the lowest bits, and clears the top bit of a facet that has its own colour. VisCAM and SolidView put blue
 * in the lowest bits, and set the top bit.
 */
function facetColors(
  view: DataView,
  count: number,
  headerColor: number[] | undefined,
): Float64Array | undefined {
  const attributes = new Uint16Array(count).map((_, i) =>
    view.getUint16(HEADER + FACET_BYTES * i + ATTRIBUTE, true),
  );
  const isColored = (bits: number): boolean => bits >> 15 === (headerColor ? 0 : 1);
  // Exporters that know nothing of colour fill the attribute with zeros or ones.
  if (!attributes.some((bits) => isColored(bits) && (bits & 0x7fff) !== 0 && bits !== 0xffff))
    return undefined;
  const rgb = new Float64Array(9 * count);
  for (let at = 0; at < rgb.length; at++) {
    const [bits, part] = [attributes[Math.floor(at / 9)], at % 3];
    const shift = 5 * (headerColor ? part : 2 - part);
    rgb[at] = isColored(bits) ? ((bits >> shift) & 31) / 31 : (headerColor ?? PLAIN_FACET)[part];
  }
  return linearColors(rgb, 1);
}
