// Point features for very large tables. A geometry object and its array take more memory than the rest of a row.
import type { Feature, Point } from 'geojson';
import type { Row } from '../layers/table.js';

/**
 * Returns a function that makes point features, whose coordinates are kept together in one flat array. `geometry` is
 * made each time it is read. It is an own, enumerable property, so spreading a feature and `JSON.stringify` both work.
 */
export function compactPoints(capacity: number): (row: Row, x: number, y: number) => Feature<Point, Row> {
  const xy = new Float64Array(2 * capacity);
  let length = 0;
  const geometry = {
    enumerable: true,
    configurable: true,
    get(this: CompactPoint): Point {
      return { type: 'Point', coordinates: [xy[this.offset], xy[this.offset + 1]] };
    },
    set(this: CompactPoint, value: unknown): void {
      Object.defineProperty(this, 'geometry', { value, writable: true });
    },
  };
  class CompactPoint {
    readonly type = 'Feature';
    declare geometry: Point;
    declare readonly offset: number;

    constructor(
      readonly properties: Row,
      x: number,
      y: number,
    ) {
      Object.defineProperty(this, 'geometry', geometry);
      Object.defineProperty(this, 'offset', { value: length });
      xy[length++] = x;
      xy[length++] = y;
    }
  }
  return (row, x, y) => new CompactPoint(row, x, y);
}
