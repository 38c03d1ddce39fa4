// Works out normals with creases. Finding each edge's neighbour takes three times as long as summing normals. So
// normals are first summed by position, and neighbours are found only around the positions where the triangles'
// normals disagree.
import type { Floats } from '../properties/number-collections.js';
import { connectivityKernel, inRanges } from './connectivity/kernel.js';
import { Creases, type Smoothing } from './creases.js';
import { type MeanNormals, meanNormals } from './mean-normals.js';
import { gather, lengthened } from './vertex-arrays.js';

/** Marks the positions at which triangles of different smoothing groups meet. */
function markBorders(welded: Uint32Array, joins: NonNullable<Smoothing['joins']>, marks: Uint8Array): void {
  const firsts = new Int32Array(marks.length).fill(-1);
  for (let corner = 0; corner < welded.length; corner++) {
    const triangle = Math.floor(corner / 3);
    const position = welded[corner];
    if (firsts[position] < 0) firsts[position] = triangle;
    if (!joins(firsts[position], triangle)) marks[position] = 1;
  }
}

/** Some of a mesh's triangles, as a mesh of their own. */
interface Selection {
  /** Each triangle's number in the whole mesh. */
  readonly triangles: Uint32Array;
  /** Each position's number in the whole mesh. */
  readonly used: Uint32Array;
  readonly corners: Uint32Array;
}

/** The number of indices that go to the kernel at a time. */
const BLOCK = 3 * 2048;

/** Selects the triangles that have a marked position. */
function trianglesAt(welded: Uint32Array, marked: Uint8Array): Selection {
  return connectivityKernel.run((kernel, memory) => {
    const marks = memory.copy(Uint8Array, marked);
    const [triangles, corners] = [
      memory.allocate((4 * welded.length) / 3),
      memory.allocate(4 * welded.length),
    ];
    const [renumbered, used] = [memory.zeros(4 * marked.length), memory.allocate(4 * marked.length)];
    let [count, usedCount] = [0, 0];
    if (marked.includes(1))
      memory.inBlocks(Uint32Array, welded, BLOCK, (block, length, start) => {
        count = kernel.selectTriangles(block, length / 3, start / 3, marks, triangles, corners, count);
      });
    inRanges(3 * count, (start, end) => {
      usedCount = kernel.renumberCorners(start, end, corners, renumbered, used, usedCount);
    });
    const read = (address: number, length: number) => memory.view(Uint32Array, address, length).slice();
    return {
      triangles: read(triangles, count),
      used: read(used, usedCount),
      corners: read(corners, 3 * count),
    };
  });
}

/**
 * Whatever the crease angle, normals this many degrees from the mean are examined, since a triangle may be wound
 * backwards.
 */
const WIDEST_TOLERANCE = 45;

/** A fan is a set of corners at one position that smooth edges connect. The corners of a fan share a normal. */
export class Fans {
  private readonly byPosition: MeanNormals;
  /** The triangles around the positions that may be creased, and the coordinates of their positions. */
  private readonly near: Selection;
  private readonly nearPositions: Floats;
  private readonly creases: Creases;

  /** `split` overwrites `welded`, giving each corner the number of its fan. */
  constructor(
    positions: Floats,
    private readonly welded: Uint32Array,
    { creaseAngle, joins }: Smoothing,
  ) {
    // Triangles within half the angle of their mean have no crease between them.
    const tolerance = Math.min(creaseAngle / 2, WIDEST_TOLERANCE);
    this.byPosition = meanNormals(positions, welded, welded, positions.length / 3, tolerance);
    if (joins) markBorders(welded, joins, this.byPosition.mayBeCreased);
    const { triangles, used, corners } = (this.near = trianglesAt(welded, this.byPosition.mayBeCreased));
    this.nearPositions = gather(positions, 3, used);
    this.creases = new Creases(this.nearPositions, corners, {
      creaseAngle,
      joins: joins && ((first, second) => joins(triangles[first], triangles[second])),
    });
  }

  get isWoundOneWay(): boolean {
    return this.creases.isWoundOneWay;
  }

  /**
   * Numbers the fans. A position's first fan takes the position's number, and further fans are numbered after the
   * last position. Returns the position of each further fan, and every fan's normal.
   */
  split(): { added: Uint32Array; normals: Float32Array } {
    const { triangles, corners } = this.near;
    const { marks, positions } = this.markFans();
    const { numbers, added } = finalNumbers(positions, this.byPosition.mayBeCreased.length);
    const near = meanNormals(
      this.nearPositions,
      corners,
      marks,
      1 + numbers.length,
      WIDEST_TOLERANCE,
    ).normals;
    const normals = lengthened(this.byPosition.normals, 3 * added.length);
    for (let fan = 0; fan < numbers.length; fan++)
      for (let axis = 0; axis < 3; axis++) normals[3 * numbers[fan] + axis] = near[3 * (1 + fan) + axis];
    renumber(this.welded, triangles, marks, numbers);
    return { added, normals };
  }

  /** Marks each corner at a creased position with a temporary number for its fan, from 1, and lists the fans' positions. */
  private markFans(): { marks: Uint32Array; positions: Uint32Array } {
    const { length } = this.near.corners;
    return connectivityKernel.run((kernel, memory) => {
      const [corners, used] = [this.near.corners, this.near.used].map((list) =>
        memory.copy(Uint32Array, list),
      );
      const [creased, smooth] = [this.byPosition.mayBeCreased, this.creases.smooth].map((bytes) =>
        memory.copy(Uint8Array, bytes),
      );
      const neighbours = memory.copy(Int32Array, this.creases.neighbours);
      const [marks, positions] = [memory.zeros(4 * length), memory.allocate(4 * length)];
      let count = 0;
      inRanges(length, (start, end) => {
        count = kernel.numberFans(
          start,
          end,
          corners,
          used,
          creased,
          neighbours,
          smooth,
          marks,
          positions,
          count,
        );
      });
      return {
        marks: memory.view(Uint32Array, marks, length).slice(),
        positions: memory.view(Uint32Array, positions, count).slice(),
      };
    });
  }
}

/** The number that `Fans.split` gives to each fan at these positions, and the positions of the further fans. */
function finalNumbers(
  positions: Uint32Array,
  positionCount: number,
): { numbers: Uint32Array; added: Uint32Array } {
  const [numbers, added] = [positions.slice(), new Uint32Array(positions.length)];
  const isTaken = new Uint8Array(positionCount);
  let count = 0;
  for (let fan = 0; fan < positions.length; fan++) {
    if (isTaken[positions[fan]]) {
      numbers[fan] = positionCount + count;
      added[count++] = positions[fan];
    }
    isTaken[positions[fan]] = 1;
  }
  return { numbers, added: added.subarray(0, count) };
}

/** Gives each marked corner of the selected triangles its fan's number. */
function renumber(
  welded: Uint32Array,
  triangles: Uint32Array,
  marks: Uint32Array,
  numbers: Uint32Array,
): void {
  for (let at = 0, corner = 0; at < triangles.length; at++)
    for (let to = 3 * triangles[at], end = to + 3; to < end; to++, corner++)
      if (marks[corner] !== 0) welded[to] = numbers[marks[corner] - 1];
}
