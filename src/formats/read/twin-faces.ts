// Exporters make a two-sided surface by writing each face twice, wound opposite ways. Such twins must be drawn
// from the front only, or the back of one would cover the front of the other.
//
// A face is summed up by two hashes of its edges: one taken in its own direction, and one in reverse. Neither
// depends on which corner comes first or on how the face is cut into triangles, and a twin has the two swapped.
import { hashOf } from '../../mesh/triple-set.js';

/** A hash of each position, so that corners match even if the file repeats their vertices. */
export function hashPositions(positions: ArrayLike<number>): Int32Array {
  const hashes = new Int32Array(positions.length / 3);
  for (let i = 0; i < hashes.length; i++)
    hashes[i] = hashOf(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
  return hashes;
}

function edgeHash(from: number, to: number): number {
  const product = Math.imul(from ^ 0x5bd1e995, (to << 13) | (to >>> 19) | 1);
  return product ^ (product >>> 15);
}

const [ONE_WAY, OTHER_WAY] = [1, 2];

/** Finds the faces that have a twin. Faces are numbered in the order in which they are added. */
export class TwinFaces {
  /** Whether any face has a twin. */
  found = false;
  private count = 0;
  /** Open addressing. A slot holds the lesser and the greater hash of a face. */
  private readonly table: Int32Array;
  /** By slot, the directions in which its face has been seen. */
  private readonly directions: Uint8Array;
  private readonly slotOfFace: Int32Array;

  constructor(faceCount: number) {
    this.directions = new Uint8Array(2 ** Math.ceil(Math.log2(1.3 * faceCount + 2)));
    this.table = new Int32Array(2 * this.directions.length);
    this.slotOfFace = new Int32Array(faceCount);
  }

  /** Adds the face whose vertex numbers are in `corners` from `start` up to `end`. */
  add(hashes: Int32Array, corners: Float64Array | Uint32Array, start: number, end: number): void {
    const { table, directions } = this;
    let forward = 0;
    let backward = 0;
    for (let at = start, from = hashes[corners[end - 1]]; at < end; at++) {
      const to = hashes[corners[at]];
      forward = (forward + edgeHash(from, to)) | 0;
      backward = (backward + edgeHash(to, from)) | 0;
      from = to;
    }
    const lesser = Math.min(forward, backward);
    const greater = Math.max(forward, backward);
    const mask = directions.length - 1;
    let slot = edgeHash(lesser, greater) & mask;
    while (directions[slot] !== 0 && (table[2 * slot] !== lesser || table[2 * slot + 1] !== greater))
      slot = (slot + 1) & mask;
    table[2 * slot] = lesser;
    table[2 * slot + 1] = greater;
    directions[slot] |= forward === lesser ? ONE_WAY : OTHER_WAY;
    this.slotOfFace[this.count] = slot;
    if (this.has(this.count++)) this.found = true;
  }

  /** Whether a face has a twin among those added so far. */
  has(face: number): boolean {
    return this.directions[this.slotOfFace[face]] === (ONE_WAY | OTHER_WAY);
  }
}

/** The twins among plain triangles. */
export function twinTriangles(positions: ArrayLike<number>, indices: Uint32Array): TwinFaces {
  const [twins, hashes] = [new TwinFaces(indices.length / 3), hashPositions(positions)];
  for (let at = 0; at < indices.length; at += 3) twins.add(hashes, indices, at, at + 3);
  return twins;
}
