import { Point3D, type Rect3D } from '../math/index.js';

/** At this many times its own size from the origin, a mesh keeps only 16 of a 32-bit float's 24 bits. */
const FAR = 256;
/** Origins lie on a grid about this many times the mesh's size, so that neighbours mostly round alike. */
const GRID = 16;

/**
 * A point to subtract from positions before they are narrowed to 32-bit floats, as survey coordinates need.
 * Undefined if the box is near enough to the origin.
 */
export function localOrigin(bounds: Rect3D): Point3D | undefined {
  const size = Math.max(bounds.sizeX, bounds.sizeY, bounds.sizeZ);
  const center = bounds.center.toArray();
  const distance = Math.max(...center.map(Math.abs));
  if (!(distance > FAR * size && distance < Infinity)) return undefined;
  const step = 2 ** Math.ceil(Math.log2(GRID * size));
  return new Point3D(...center.map((part) => (step ? Math.round(part / step) * step + 0 : part)));
}

/** The positions as 32-bit floats, measured from `origin` if there is one. */
export function narrowPositions(
  positions: ArrayLike<number>,
  origin: Point3D | undefined,
): Float32Array<ArrayBuffer> {
  if (!origin) return new Float32Array(positions);
  const offset = origin.toArray();
  const narrowed = new Float32Array(positions.length);
  for (let at = 0; at < narrowed.length; at++) narrowed[at] = positions[at] - offset[at % 3];
  return narrowed;
}
