// Well-known binary, with PostGIS's and ISO's extensions and a GeoPackage's header.
import type { Geometry, Position } from 'geojson';
import { InputError } from '../../diagnostics/index.js';

/** A geometry, with the number of its coordinate system if it states one. */
export interface Shape {
  readonly geometry: Geometry | null;
  readonly srid?: number;
}

const [HAS_Z, HAS_M, HAS_SRID] = [0x80000000, 0x40000000, 0x20000000];
/** The bytes in a GeoPackage's envelope, by its code. */
const ENVELOPES = [0, 32, 48, 48, 64];

/** The advice for a geometry with curves. */
export const CURVES_WAY_OUT = 'Turn curves into lines in the query, with ST_CurveToLine or STCurveToLine.';

class Reader {
  srid: number | undefined = undefined;
  private at = 0;
  private isLittle = true;

  constructor(private readonly view: DataView) {
    if (view.getUint16(0) !== 0x4750) return;
    const flags = view.getUint8(3);
    this.srid = view.getInt32(4, (flags & 1) === 1);
    this.at = 8 + ENVELOPES[(flags >> 1) & 7];
  }

  geometry(): Geometry {
    const order = this.view.getUint8(this.at++);
    this.isLittle = order === 1;
    const word = this.uint32();
    if (word & HAS_SRID) this.srid = this.uint32();
    const code = word & 0xffffff;
    const extras = (word & HAS_Z ? 1 : 0) + (word & HAS_M ? 1 : 0) + Math.ceil(Math.floor(code / 1000) / 2);
    const point = () => this.point(2 + extras);
    const type = order > 1 || code > 4000 ? 0 : code % 1000;
    if (type === 1) return { type: 'MultiPoint', coordinates: [point()].filter(([x]) => !Number.isNaN(x)) };
    if (type === 2) return { type: 'LineString', coordinates: this.list(point) };
    if (type === 3) return { type: 'Polygon', coordinates: this.list(() => this.list(point)) };
    if (type >= 4 && type <= 7)
      return { type: 'GeometryCollection', geometries: this.list(() => this.geometry()) };
    if (type >= 8 && type <= 12) throw new InputError('it has curves', { wayOut: CURVES_WAY_OUT });
    throw new InputError('it is not well-known binary');
  }

  private uint32(): number {
    return this.view.getUint32((this.at += 4) - 4, this.isLittle);
  }

  private point(numbers: number): Position {
    const { view, at, isLittle } = this;
    this.at += 8 * numbers;
    return [view.getFloat64(at, isLittle), view.getFloat64(at + 8, isLittle)];
  }

  private list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.uint32(); left > 0; left--) items.push(read());
    return items;
  }
}

/** Reads one geometry. */
export function readWkb(bytes: Uint8Array): Shape {
  try {
    const reader = new Reader(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    return { geometry: reader.geometry(), srid: reader.srid };
  } catch (error) {
    throw error instanceof RangeError ? new InputError('it is cut short') : error;
  }
}
