// Works out normals with creases. Finding each edge's neighbour takes three times as long as summing normals. So
// normals are first summed by position, and neighbours are found only around the positions where the triangles'
// normals disagree.
import type { Floats } from '../properties/number-collections.js';
import { Creases, type Smoothing } from './creases.js';
import { type MeanNormals, meanNormals } from './face-normals.js';
import { lengthened } from './vertex-arrays.js';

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

/** The triangles that have a marked position: their numbers, and their corners. */
function trianglesAt(welded: Uint32Array, marks: Uint8Array): { numbers: Uint32Array; corners: Uint32Array } {
  const most = marks.includes(1) ? welded.length : 0;
  const numbers = new Uint32Array(most / 3);
  const corners = new Uint32Array(most);
  let count = 0;
  for (let face = 0; face < most; face += 3) {
    if ((marks[welded[face]] | marks[welded[face + 1]] | marks[welded[face + 2]]) === 0) continue;
    for (let corner = 0; corner < 3; corner++) corners[3 * count + corner] = welded[face + corner];
    numbers[count++] = face / 3;
  }
  return { numbers: numbers.subarray(0, count), corners: corners.subarray(0, 3 * count) };
}

/**
 * Whatever the crease angle, normals this many degrees from the mean are examined, since a triangle may be wound
 * backwards.
 */
const WIDEST_TOLERANCE = 45;

/** A fan is a set of corners at one position that smooth edges connect. The corners of a fan share a normal. */
export class Fans {
  private readonly byPosition: MeanNormals;
  private readonly triangles: Uint32Array;
  private readonly creases: Creases;

  /** `split` overwrites `welded`, giving each corner the number of its fan. */
  constructor(
    private readonly positions: Floats,
    private readonly welded: Uint32Array,
    { creaseAngle, joins }: Smoothing,
  ) {
    // Triangles within half the angle of their mean have no crease between them.
    const tolerance = Math.min(creaseAngle / 2, WIDEST_TOLERANCE);
    this.byPosition = meanNormals(positions, welded, welded, positions.length / 3, tolerance);
    if (joins) markBorders(welded, joins, this.byPosition.mayBeCreased);
    const { numbers, corners } = trianglesAt(welded, this.byPosition.mayBeCreased);
    this.triangles = numbers;
    this.creases = new Creases(positions, corners, {
      creaseAngle,
      joins: joins && ((first, second) => joins(numbers[first], numbers[second])),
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
    const { welded, triangles, creases } = this;
    const { mayBeCreased } = this.byPosition;
    const { marks, fans, added } = this.numberFans();
    const near = meanNormals(this.positions, creases.welded, marks, fans.length, WIDEST_TOLERANCE).normals;
    const normals = lengthened(this.byPosition.normals, 3 * added.length);
    for (let mark = 1; mark < fans.length; mark++)
      for (let axis = 0; axis < 3; axis++) normals[3 * fans[mark] + axis] = near[3 * mark + axis];
    for (let corner = 0; corner < marks.length; corner++)
      if (mayBeCreased[creases.welded[corner]])
        welded[3 * triangles[Math.floor(corner / 3)] + (corner % 3)] = fans[marks[corner]];
    return { added, normals };
  }

  /**
   * Marks each corner at a creased position with a temporary number for its fan, from 1. `fans` maps those to the
   * final numbers.
   */
  private numberFans(): { marks: Uint32Array; fans: Uint32Array; added: Uint32Array } {
    const { creases } = this;
    const { mayBeCreased } = this.byPosition;
    const { welded } = creases;
    const marks = new Uint32Array(welded.length);
    const fans = new Uint32Array(welded.length + 1);
    const added = new Uint32Array(welded.length);
    let markCount = 1;
    let addedCount = 0;
    for (let corner = 0; corner < welded.length; corner++) {
      const position = welded[corner];
      if (marks[corner] !== 0 || mayBeCreased[position] === 0) continue;
      if (mayBeCreased[position] === 1) fans[markCount] = position;
      else {
        fans[markCount] = mayBeCreased.length + addedCount;
        added[addedCount++] = position;
      }
      mayBeCreased[position] = 2;
      marks[corner] = markCount++;
      creases.markFan(marks, corner);
    }
    return { marks, fans: fans.subarray(0, markCount), added: added.subarray(0, addedCount) };
  }
}
