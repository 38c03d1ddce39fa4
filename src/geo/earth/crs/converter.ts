// Converts positions to WGS 84 in two steps: the inverse projection, and then the datum shift.
import type { Position } from 'geojson';
import proj4 from 'proj4';
import { InputError, quote } from '../../../diagnostics/input-error.js';
import { wrapped } from '../extent.js';
import type { CrsDefinition, ProjParameters } from './definition.js';
import type { DatumShift } from './tables.js';

type Convert = (position: Position) => Position;

/** A projection of proj4, whose published types leave out the size of its ellipsoid. */
interface Projection {
  readonly a: number;
  readonly b: number;
}

const WGS84_RADIUS = 6_378_137;
const METRES_PER_DEGREE = 111_195;
/** In metres. Old datums are commonly some hundreds of metres from WGS 84, and a few on islands are this far. */
const UNKNOWN_DATUM_ERROR = 2000;

/** In metres. Programs disagree on whether the equidistant cylindrical projection flattens the Earth. */
const EQUIDISTANT_ERROR = 26_000;

function projString(parameters: ProjParameters): string {
  const words = Object.entries(parameters).map(([name, value]) => {
    // proj4 takes a standard parallel of 0 for a missing parameter.
    if (value === 0 && /^lat_[12]$/.test(name)) return `+${name}=1e-9`;
    return value === undefined ? '' : value === true ? `+${name}` : `+${name}=${value}`;
  });
  return words.join(' ');
}

function projectionFor(parameters: ProjParameters): Projection {
  try {
    return new proj4.Proj(projString(parameters));
  } catch {
    throw new InputError(
      `has the projection ${quote(parameters.proj)}, which is not supported as it is given`,
    );
  }
}

/** How many degrees a position is outside a shift's area, which may cross the antimeridian. */
function distanceOutside([west, south, east, north]: DatumShift, [longitude, latitude]: Position): number {
  const halfWidth = (east - west + (east < west ? 360 : 0)) / 2;
  const across = Math.abs(wrapped(longitude - west - halfWidth)) - halfWidth;
  return Math.max(0, across, south - latitude, latitude - north);
}

/** Converts the positions of one coordinate system, and keeps track of how accurate the results are. */
export class CrsConverter {
  /** In metres, how far from its true place any position that has been converted may be. */
  uncertainty = 0;
  /** False for a system of longitudes and latitudes. */
  readonly isProjected: boolean;
  private readonly unproject: Convert;
  private readonly shifts: { readonly shift: DatumShift; convert?: Convert }[];
  private readonly ellipsoid: { readonly a: number; readonly b: number };

  /** `shifts` are the transformations that are known for the system's datum. */
  constructor(
    private readonly definition: CrsDefinition,
    shifts: readonly DatumShift[],
  ) {
    const { parameters, degreesPerUnit } = definition;
    const { a, b } = projectionFor(parameters);
    this.ellipsoid = { a, b };
    // proj4 ignores +R_A, which asks for the sphere of equal area. PROJ 9 projects +proj=eqc from a sphere too.
    const radius = parameters.r_a ? (2 * a + b) / 3 : parameters.proj === 'eqc' ? a : undefined;
    const sphere = radius ? { a: radius, b: radius, rf: undefined } : {};
    const inverse = proj4(projString({ ...parameters, ...sphere }), projString({ proj: 'longlat', a, b }));
    if (parameters.proj === 'eqc' && a !== b) this.uncertainty = EQUIDISTANT_ERROR;
    this.isProjected = parameters.proj !== 'longlat';
    this.unproject = this.isProjected
      ? (position) => inverse.forward(position)
      : ([x, y]) => [x * degreesPerUnit, y * degreesPerUnit];
    this.shifts = shifts.map((shift) => ({ shift })).sort((p, q) => p.shift[4] - q.shift[4]);
    // A datum on a sphere or on the ellipsoid of WGS 84 is centred on the Earth, unless the table says otherwise.
    if (shifts.length === 0 && a !== b && Math.abs(a - WGS84_RADIUS) > 1)
      this.uncertainty += UNKNOWN_DATUM_ERROR;
  }

  /** Returns longitude and latitude in WGS 84. They are not finite if the projection does not reach the position. */
  toWgs84([x, y]: Position): Position {
    const { axes, primeMeridian } = this.definition;
    const along = (positive: string, negative: string) =>
      axes[0] === positive ? x : axes[0] === negative ? -x : axes[1] === positive ? y : -y;
    const [longitude, latitude] = this.unproject([along('e', 'w'), along('n', 's')]);
    const position = [longitude + primeMeridian, latitude];
    return this.shifts.length > 0 && Math.abs(latitude) <= 90 ? this.shifted(position) : position;
  }

  /** Like PROJ, uses the most accurate shift whose area holds the position. Outside them all, it uses the nearest. */
  private shifted(position: Position): Position {
    let [nearest, least] = [this.shifts[0], Infinity];
    for (const candidate of this.shifts) {
      const distance = distanceOutside(candidate.shift, position);
      if (distance < least) [nearest, least] = [candidate, distance];
      if (least === 0) break;
    }
    nearest.convert ??= this.helmert(nearest.shift.slice(5));
    const moved = nearest.convert(position);
    const degrees = Math.hypot(wrapped(moved[0] - position[0]), moved[1] - position[1]);
    this.uncertainty = Math.max(
      this.uncertainty,
      nearest.shift[4],
      least > 0 ? degrees * METRES_PER_DEGREE : 0,
    );
    return moved;
  }

  private helmert(towgs84: readonly number[]): Convert {
    const { a, b } = this.ellipsoid;
    const isSameShape = a === b || Math.abs(a - WGS84_RADIUS) < 1;
    if (isSameShape && towgs84.every((value) => value === 0)) return (position) => position;
    const converter = proj4(projString({ proj: 'longlat', a, b, towgs84: towgs84.join() }), 'WGS84');
    return (position) => converter.forward(position);
  }
}
