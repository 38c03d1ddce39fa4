import { type Matrix3D, Rect, type Rect3D } from '../math/index.js';

/** WPF's tolerance at the near and far planes, as a fraction of the depth range. */
const TOLERANCE = 1e-4;

/** Scratch space for the box's corners in clip space. Bits 0 to 2 of a corner's index pick its side on each axis. */
const corners = new Float64Array(32);

/** The rectangle around the part of a box that a projection leaves between its near and far planes. */
export function projectedBounds(box: Rect3D, { elements: m }: Matrix3D): Rect {
  if (box.isEmpty) return Rect.empty;
  for (let at = 0; at < corners.length; at++) {
    const part = at & 3;
    const x = box.x + ((at >> 2) & 1) * box.sizeX;
    const y = box.y + ((at >> 3) & 1) * box.sizeY;
    const z = box.z + (at >> 4) * box.sizeZ;
    corners[at] = x * m[part] + y * m[4 + part] + z * m[8 + part] + m[12 + part];
  }
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  // Clip each edge against the near and far planes, from both of its ends.
  for (let from = 0; from < corners.length; from += 4) {
    const pastNear = insideNear(from);
    const shortOfFar = insideFar(from);
    for (let side = 4; side <= 16; side *= 2) {
      const to = from ^ side;
      const along = Math.max(entry(pastNear, insideNear(to)), entry(shortOfFar, insideFar(to)));
      if (!(along <= 1)) continue;
      const w = corners[from + 3] + along * (corners[to + 3] - corners[from + 3]);
      const x = (corners[from] + along * (corners[to] - corners[from])) / Math.max(w, 1e-30);
      const y = (corners[from + 1] + along * (corners[to + 1] - corners[from + 1])) / Math.max(w, 1e-30);
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
      if (along === 0) break;
    }
  }
  return Rect.fromEdges(left, top, right, bottom);
}

function insideNear(corner: number): number {
  return corners[corner + 2] + TOLERANCE * corners[corner + 3];
}

function insideFar(corner: number): number {
  return (1 + TOLERANCE) * corners[corner + 3] - corners[corner + 2];
}

/** The fraction of an edge at which it enters a plane's inner side, given the signed distances of its ends. */
function entry(start: number, end: number): number {
  return start >= 0 ? 0 : end >= 0 ? start / (start - end) : Infinity;
}
