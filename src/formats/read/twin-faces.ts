// Exporters make a two-sided surface by writing each face twice, wound opposite ways. Such twins must be drawn
// from the front only, or the back of one would cover the front of the other.
//
// A face is summed up by two hashes of its edges: one taken in its own direction, and one in reverse. Neither
// depends on which corner comes first or on how the face is cut into triangles, and a twin has the two swapped.
import { hashOf, TripleSet } from '../../mesh/triple-set.js';

/** A hash of each position, so that corners match even if the file repeats their vertices. */
function hashPositions(positions: ArrayLike<number>): Int32Array {
  const hashes = new Int32Array(positions.length / 3);
  for (let i = 0; i < hashes.length; i++)
    hashes[i] = hashOf(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
  return hashes;
}

function edgeHash(from: number, to: number): number {
  const product = Math.imul(from ^ 0x5bd1e995, (to << 13) | (to >>> 19) | 1);
  return product ^ (product >>> 15);
}

/** The bits of the filter for each face. More bits leave fewer faces to be compared exactly. */
const FILTER_BITS = 32;

/** The two bits that stand for a hash in its word of the filter. */
function filterBits(hash: number): number {
  return (1 << (hash >>> 27)) | (1 << (hash >>> 22));
}

/** Finds the faces that have a twin. Faces are numbered in the order in which they are added. */
export class TwinFaces {
  private count = 0;
  /** For each face, its forward hash and then its backward hash. */
  private readonly hashes: Int32Array;
  /** A Bloom filter of the forward hashes. It is small enough for the processor's cache, which a table of faces is not. */
  private readonly filter: Int32Array;

  constructor(faceCount: number) {
    this.hashes = new Int32Array(2 * faceCount);
    this.filter = new Int32Array(2 ** Math.ceil(Math.log2((FILTER_BITS * faceCount) / 32 + 1)));
  }

  /** Adds faces from a list in which each face is its count of corners and then their vertex numbers. */
  add(positions: ArrayLike<number>, faces: Float64Array): this {
    const corners = hashPositions(positions);
    for (let at = 0; at < faces.length;) at = this.addFace(corners, faces, at + 1, at + 1 + (faces[at] | 0));
    return this;
  }

  /** This is a method of its own because V8 optimises a small function sooner than a long loop. Returns `end`. */
  private addFace(corners: Int32Array, faces: Float64Array, start: number, end: number): number {
    const { hashes, filter } = this;
    let forward = 0;
    let backward = 0;
    for (let at = start, from = corners[faces[end - 1] | 0]; at < end; at++) {
      const to = corners[faces[at] | 0];
      forward = (forward + edgeHash(from, to)) | 0;
      backward = (backward + edgeHash(to, from)) | 0;
      from = to;
    }
    hashes[2 * this.count] = forward;
    hashes[2 * this.count++ + 1] = backward;
    filter[forward & (filter.length - 1)] |= filterBits(forward);
    return end;
  }

  /** A test of whether a face has a twin, or undefined if none has. */
  find(): ((face: number) => boolean) | undefined {
    const { hashes, filter, count } = this;
    const candidates = new TripleSet();
    const faces: number[] = [];
    for (let face = 0; face < count; face++) {
      const backward = hashes[2 * face + 1];
      // A face with no area is its own reverse.
      if (
        (~filter[backward & (filter.length - 1)] & filterBits(backward)) === 0 &&
        backward !== hashes[2 * face]
      ) {
        candidates.add(hashes[2 * face], backward, 0);
        faces.push(face);
      }
    }
    const known = candidates.count;
    const twins = new Uint8Array(count);
    for (const face of faces)
      if (candidates.add(hashes[2 * face + 1], hashes[2 * face], 0) < known) twins[face] = 1;
    return twins.includes(1) ? (face) => twins[face] === 1 : undefined;
  }
}

/** `TwinFaces.find` for plain triangles. */
export function twinTriangles(
  positions: ArrayLike<number>,
  indices: Uint32Array,
): ((face: number) => boolean) | undefined {
  const faces = new Float64Array((4 * indices.length) / 3).fill(3);
  for (let from = 0, to = 1; from < indices.length; to++)
    for (let corner = 0; corner < 3; corner++) faces[to++] = indices[from++];
  return new TwinFaces(indices.length / 3).add(positions, faces).find();
}
