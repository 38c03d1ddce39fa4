// Finding each edge's neighbour takes three times as long as summing normals. So normals are first summed by
// position, and neighbours are sought only round the positions where triangles disagree.
import type { Floats } from '../properties/number-collections.js';
import { Creases, type Smoothing } from './creases.js';
import { type MeanNormals, meanNormals } from './normal-sums.js';
import { lengthened } from './vertex-arrays.js';

/** Marks the positions where a triangle is not in the smoothing group of the first. */
function markBorders(places: Uint32Array, joins: NonNullable<Smoothing['joins']>, marks: Uint8Array): void {
  const firsts = new Int32Array(marks.length).fill(-1);
  for (let corner = 0; corner < places.length; corner++) {
    const triangle = Math.floor(corner / 3);
    const place = places[corner];
    if (firsts[place] < 0) firsts[place] = triangle;
    if (!joins(firsts[place], triangle)) marks[place] = 1;
  }
}

/** The triangles that have a marked position: their numbers, and their corners. */
function trianglesAt(places: Uint32Array, marks: Uint8Array): { numbers: Uint32Array; corners: Uint32Array } {
  const most = marks.includes(1) ? places.length : 0;
  const numbers = new Uint32Array(most / 3);
  const corners = new Uint32Array(most);
  let count = 0;
  for (let face = 0; face < most; face += 3) {
    if ((marks[places[face]] | marks[places[face + 1]] | marks[places[face + 2]]) === 0) continue;
    for (let corner = 0; corner < 3; corner++) corners[3 * count + corner] = places[face + corner];
    numbers[count++] = face / 3;
  }
  return { numbers: numbers.subarray(0, count), corners: corners.subarray(0, 3 * count) };
}

/** Whatever the crease angle, triangles this far apart get a closer look, since one may be wound backwards. */
const WIDEST_TOLERANCE = 45;

/** The corners that smooth edges join round a position are a fan, and share a normal. */
export class Fans {
  private readonly byPlace: MeanNormals;
  private readonly triangles: Uint32Array;
  private readonly creases: Creases;

  /** `places` are the corners' vertices, with equal positions made one. `split` turns them into fans' numbers. */
  constructor(
    private readonly positions: Floats,
    private readonly places: Uint32Array,
    { creaseAngle, joins }: Smoothing,
  ) {
    // Triangles within half the angle of their mean have no crease between them.
    const tolerance = Math.min(creaseAngle / 2, WIDEST_TOLERANCE);
    this.byPlace = meanNormals(positions, places, places, positions.length / 3, tolerance);
    if (joins) markBorders(places, joins, this.byPlace.uneven);
    const { numbers, corners } = trianglesAt(places, this.byPlace.uneven);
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
   * A position's first fan has that position's number, and the others follow the last position.
   * Gives the position of each of those others, and every fan's normal.
   */
  split(): { added: Uint32Array; normals: Float32Array } {
    const { places, triangles, creases } = this;
    const { uneven } = this.byPlace;
    const { marks, fans, added } = this.numberFans();
    const near = meanNormals(this.positions, creases.places, marks, fans.length, WIDEST_TOLERANCE).normals;
    const normals = lengthened(this.byPlace.normals, 3 * added.length);
    for (let mark = 1; mark < fans.length; mark++)
      for (let axis = 0; axis < 3; axis++) normals[3 * fans[mark] + axis] = near[3 * mark + axis];
    for (let corner = 0; corner < marks.length; corner++)
      if (uneven[creases.places[corner]])
        places[3 * triangles[Math.floor(corner / 3)] + (corner % 3)] = fans[marks[corner]];
    return { added, normals };
  }

  /** Marks the corners at uneven positions with a number from 1 for each fan, which `fans` turns into its final one. */
  private numberFans(): { marks: Uint32Array; fans: Uint32Array; added: Uint32Array } {
    const { creases } = this;
    const { uneven } = this.byPlace;
    const { places } = creases;
    const marks = new Uint32Array(places.length);
    const fans = new Uint32Array(places.length + 1);
    const added = new Uint32Array(places.length);
    let markCount = 1;
    let addedCount = 0;
    for (let corner = 0; corner < places.length; corner++) {
      const place = places[corner];
      if (marks[corner] !== 0 || uneven[place] === 0) continue;
      if (uneven[place] === 1) fans[markCount] = place;
      else {
        fans[markCount] = uneven.length + addedCount;
        added[addedCount++] = place;
      }
      uneven[place] = 2;
      marks[corner] = markCount++;
      creases.spread(marks, corner);
    }
    return { marks, fans: fans.subarray(0, markCount), added: added.subarray(0, addedCount) };
  }
}
