// Finding each edge's neighbour takes three times as long as summing normals. So normals are first summed by
// position, and neighbours are sought only round the positions where triangles disagree.
import { Creases, leastCosine, type Smoothing } from './creases.js';

/** Math.atan2 for y > 0, to a thousandth, which is ample for a weight. It is exact at each multiple of 45 degrees. */
function angleOf(y: number, x: number): number {
  const t = (Math.abs(x) - y) / (Math.abs(x) + y);
  const offSquare = Math.PI / 4 + t * (Math.PI / 4 + (1 - t * t) * (0.2095 - 0.0775 * t * t));
  return x < 0 ? Math.PI / 2 + offSquare : Math.PI / 2 - offSquare;
}

/** For each of some groups of corners, the sum of their triangles' normals, each by its angle there. */
class NormalSums {
  readonly sums: Float64Array;
  /** 1 where a triangle has no area, or is further than the tolerance from the mean of those before it. */
  readonly uneven: Uint8Array;
  private readonly leastSquaredCosine: number;

  /** The tolerance is in degrees, up to 90. */
  constructor(count: number, tolerance: number) {
    this.sums = new Float64Array(3 * count);
    this.uneven = new Uint8Array(count);
    this.leastSquaredCosine = leastCosine(tolerance) ** 2;
  }

  addAll(positions: Float64Array, places: Uint32Array, groups: Uint32Array): this {
    for (let face = 0; face < places.length; face += 3) {
      const a = 3 * places[face];
      const b = 3 * places[face + 1];
      const c = 3 * places[face + 2];
      const ux = positions[b] - positions[a];
      const uy = positions[b + 1] - positions[a + 1];
      const uz = positions[b + 2] - positions[a + 2];
      const vx = positions[c] - positions[a];
      const vy = positions[c + 1] - positions[a + 1];
      const vz = positions[c + 2] - positions[a + 2];
      let x = uy * vz - uz * vy;
      let y = uz * vx - ux * vz;
      let z = ux * vy - uy * vx;
      const area = Math.sqrt(x * x + y * y + z * z);
      const scale = 1 / area;
      if (!(scale > 0 && scale < Infinity)) {
        for (let corner = face; corner < face + 3; corner++) this.uneven[groups[corner]] = 1;
        continue;
      }
      x *= scale;
      y *= scale;
      z *= scale;
      const dot = ux * vx + uy * vy + uz * vz;
      const atA = angleOf(area, dot);
      const atB = angleOf(area, ux * ux + uy * uy + uz * uz - dot);
      this.add(groups[face], atA, x, y, z);
      this.add(groups[face + 1], atB, x, y, z);
      this.add(groups[face + 2], Math.PI - atA - atB, x, y, z);
    }
    return this;
  }

  private add(group: number, angle: number, x: number, y: number, z: number): void {
    const { sums } = this;
    const sumX = sums[3 * group];
    const sumY = sums[3 * group + 1];
    const sumZ = sums[3 * group + 2];
    const dot = sumX * x + sumY * y + sumZ * z;
    if (dot * Math.abs(dot) < this.leastSquaredCosine * (sumX * sumX + sumY * sumY + sumZ * sumZ))
      this.uneven[group] = 1;
    sums[3 * group] = sumX + angle * x;
    sums[3 * group + 1] = sumY + angle * y;
    sums[3 * group + 2] = sumZ + angle * z;
  }
}

/** Rounded to 32 bits, so that the corners of a flat face get exactly one normal. */
function putUnitVector(source: Float64Array, from: number, target: Float64Array, to: number): void {
  const x = source[from];
  const y = source[from + 1];
  const z = source[from + 2];
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
  target[to] = Math.fround(x * scale);
  target[to + 1] = Math.fround(y * scale);
  target[to + 2] = Math.fround(z * scale);
}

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
  private readonly byPlace: NormalSums;
  private readonly triangles: Uint32Array;
  private readonly creases: Creases;

  /** `places` are the corners' vertices, with equal positions made one. `split` turns them into fans' numbers. */
  constructor(
    private readonly positions: Float64Array,
    private readonly places: Uint32Array,
    { creaseAngle, joins }: Smoothing,
  ) {
    // Triangles within half the angle of their mean have no crease between them.
    const tolerance = Math.min(creaseAngle / 2, WIDEST_TOLERANCE);
    this.byPlace = new NormalSums(positions.length / 3, tolerance).addAll(positions, places, places);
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
  split(): { added: Uint32Array; normals: Float64Array } {
    const { places, triangles, creases } = this;
    const { sums, uneven } = this.byPlace;
    const { marks, fans, added } = this.numberFans();
    const near = new NormalSums(fans.length, WIDEST_TOLERANCE).addAll(
      this.positions,
      creases.places,
      marks,
    ).sums;
    const normals = added.length ? new Float64Array(sums.length + 3 * added.length) : sums;
    for (let at = 0; at < sums.length; at += 3) putUnitVector(sums, at, normals, at);
    for (let mark = 1; mark < fans.length; mark++) putUnitVector(near, 3 * mark, normals, 3 * fans[mark]);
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
