import {
  geoArea,
  geoAzimuthalEqualArea,
  geoConicEqualArea,
  geoEqualEarth,
  geoMercator,
  type GeoProjection,
  geoStream,
} from 'd3-geo';
import type { Position } from 'geojson';
import { InputError } from '../../diagnostics/index.js';
import { clamp } from '../../math/scalars.js';
import { type Layer, layerName, linesOf } from '../layers/layer.js';
import { boxOf, type Ring } from '../solids/rings.js';
import { checkDegrees } from './degrees.js';
import { type EarthExtent, extentOf } from './extent.js';
import { EARTH_RADIUS, partAt, partProjections } from './insets.js';
import { splitWideEdges } from './wide-edges.js';
import type { ProjectionName } from './projection-names.js';

/** Projects longitude and latitude to kilometres east and north of a region's middle. */
export interface MapProjection {
  readonly name: ProjectionName | 'none';
  point(position: Position): [number, number];
  /** Projects rings to flat x, y pairs, for `boundaryMesh`. A ring that the edge of a world map cuts gives several. */
  rings(rings: readonly (readonly Position[])[]): number[][];
}

/** In degrees. Longer edges get more points, so that a border along a parallel follows its curve. */
const STEP = 1;
const POLE = 89.99;
const MERCATOR_LIMIT = 85;

function chooseProjection(
  { west, south, east, north }: EarthExtent,
  lines: readonly (readonly Position[])[],
): ProjectionName {
  const width = east - west;
  if (
    width > 80 &&
    lines.every((line) => partAt(line[0]) >= 0) &&
    lines.some((line) => partAt(line[0]) === 0)
  )
    return 'usa';
  if (width > 200) return south > 20 || north < -20 ? 'azimuthal' : 'equal-earth';
  if (north - south > 150) return 'equal-earth';
  return width > 25 && (south > 10 || north < -10) && Math.max(north, -south) < POLE ? 'albers' : 'azimuthal';
}

function centredProjection(
  { west, south, east, north }: EarthExtent,
  name: Exclude<ProjectionName, 'usa'>,
): GeoProjection {
  const longitude = east - west > 300 ? 0 : (west + east) / 2;
  const latitude = (south + north) / 2;
  if (name === 'azimuthal')
    return geoAzimuthalEqualArea().rotate([
      -longitude,
      east - west > 200 ? (latitude > 0 ? -90 : 90) : -latitude,
    ]);
  const sixth = (north - south) / 6;
  const conic = () => geoConicEqualArea().parallels([south + sixth, north - sixth]);
  const create = { albers: conic, mercator: geoMercator, 'equal-earth': geoEqualEarth }[name];
  return create().rotate([-longitude, 0]).center([0, latitude]);
}

function densified(ring: readonly Position[]): Position[] {
  const dense: Position[] = [];
  for (let i = 0; i < ring.length; i++) {
    const from = ring[i];
    const to = ring[i + 1 < ring.length ? i + 1 : 0];
    const toX = to[0] - 360 * Math.round((to[0] - from[0]) / 360);
    const steps = Math.round(Math.max(Math.abs(toX - from[0]), Math.abs(to[1] - from[1])) / STEP + 0.499);
    dense.push(from);
    // This form gives a shared border exactly the same points from either side.
    for (let step = 1, rest = steps - 1; step < steps; step++, rest--)
      dense.push([(from[0] * rest + toX * step) / steps, (from[1] * rest + to[1] * step) / steps]);
  }
  return dense;
}

const isAtPole = (point: Position) => Math.abs(point[1]) > POLE;

/** Files close a ring round a pole by a detour along the antimeridian. This removes the detour, which would show as a slit. */
function withoutSlit(ring: readonly Position[]): readonly Position[] {
  const isOnSeam = (point: Position) => Math.abs(point[0]) > 179.999;
  if (!ring.some(isAtPole) || ![1, -1].every((side) => ring.some((point) => side * point[0] > 179.999)))
    return ring;
  // A ring that reaches into the other hemisphere is no polar cap.
  if (ring.some((point) => point[1] > 0) && ring.some((point) => point[1] < 0)) return ring;
  const isDetour = (point: Position) => isAtPole(point) || isOnSeam(point);
  const coast = ring.filter((point) => !isDetour(point));
  // A box from -180 to 180 has nothing but its seam, and stands for a cap.
  const edge = ring.find((point) => !isAtPole(point));
  if (coast.length === 0 && edge) return [-120, 0, 120].map((longitude) => [longitude, edge[1]]);
  return ring.filter(
    (point, i) =>
      !isDetour(point) ||
      (!isAtPole(point) && ![ring.at(i - 1), ring.at(i + 1)].every((near) => near && isDetour(near))),
  );
}

/** Whether a ring stays between -180 and 180 degrees and never crosses the antimeridian. */
function liesWithinWorldMap(ring: readonly Position[]): boolean {
  return ring.every(
    ([x], i) => Math.abs(x) <= 180 && Math.abs(x - ring[i > 0 ? i - 1 : ring.length - 1][0]) <= 180,
  );
}

/** Cuts a ring at the edge of a world map, and closes the pieces along that edge. A ring bounds the smaller part of the globe. */
function cutRings(projection: GeoProjection, ring: Position[]): Ring[] {
  if (ring.length < 3) return [];
  const closed = [...ring, ring[0]];
  const polygon = { type: 'Polygon' as const, coordinates: [closed] };
  if (geoArea(polygon) > 2 * Math.PI) closed.reverse();
  const pieces: Ring[] = [];
  const ignore = () => undefined;
  const sink = { polygonStart: ignore, polygonEnd: ignore, lineEnd: ignore };
  const lineStart = () => pieces.push([]);
  const point = (x: number, y: number) => pieces[pieces.length - 1].push(x, y);
  geoStream(polygon, projection.stream({ ...sink, lineStart, point }));
  return pieces;
}

function flatRing(ring: readonly Position[], project: (position: Position) => Position): Ring {
  const flat: Ring = [];
  for (const position of ring) {
    const point = project(position);
    flat.push(point[0], point[1]);
  }
  return flat;
}

function planar(lines: readonly Position[][]): MapProjection {
  const [left, bottom, right, top] = boxOf(lines.map((line) => flatRing(line, (point) => point)));
  const point = ([x, y]: Position): [number, number] => [x - (left + right) / 2, y - (bottom + top) / 2];
  return { name: 'none', point, rings: (rings) => rings.map((ring) => flatRing(ring, point)) };
}

/**
 * Returns a projection for these layers. The default keeps areas and suits their extent. North is up at its middle.
 * @example boundaryMesh(mapProjection([layer]).rings(polygon.coordinates), { height: 20 })
 */
export function mapProjection(layers: readonly Layer[], wanted?: ProjectionName): MapProjection {
  const given = layers.flatMap(({ features }) => features.flatMap(linesOf)).filter((line) => line.length > 0);
  const flat = layers.find((layer) => layer.isPlanar);
  if (flat && layers.some((layer) => !layer.isPlanar))
    throw new InputError(
      `${layerName(flat)} has plain x and y, and cannot be shown with latitudes and longitudes`,
    );
  if (flat) return planar(given);
  layers.forEach(checkDegrees);

  const lines = given.map(splitWideEdges);
  const extent = extentOf(lines.map(withoutSlit));
  const name = wanted ?? chooseProjection(extent, lines);
  const parts =
    name === 'usa'
      ? partProjections()
      : [centredProjection(extent, name).scale(EARTH_RADIUS).reflectY(true).translate([0, 0])];
  const partFor = (position: Position) => parts[parts.length > 1 ? Math.max(partAt(position), 0) : 0];
  const limit = name === 'mercator' ? MERCATOR_LIMIT : 90;
  const projectWith = (part: GeoProjection) => (position: Position) =>
    part([position[0], clamp(position[1], -limit, limit)]) as [number, number];
  const isCut = extent.east - extent.west > 300 && name !== 'usa' && name !== 'azimuthal';
  const project = (ring: readonly Position[]): Ring[] => {
    const split = splitWideEdges(ring);
    if (isCut && liesWithinWorldMap(split)) return [flatRing(densified(split), projectWith(parts[0]))];
    const dense = densified(withoutSlit(split));
    return isCut ? cutRings(parts[0], dense) : [flatRing(dense, projectWith(partFor(ring[0])))];
  };
  return {
    name,
    point: (position) => projectWith(partFor(position))(position),
    rings: (rings) => rings.filter((ring) => ring.length > 0).flatMap(project),
  };
}
