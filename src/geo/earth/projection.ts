import {
  geoArea,
  geoAzimuthalEqualArea,
  geoConicEqualArea,
  geoDistance,
  geoEqualEarth,
  geoInterpolate,
  geoMercator,
  type GeoProjection,
  geoStream,
} from 'd3-geo';
import type { Geometry, Position } from 'geojson';
import { InputError } from '../../diagnostics/index.js';
import { clamp, toRadians } from '../../math/scalars.js';
import { type Layer, layerName, pathsOf, pointsOf, ringsOf } from '../layers/layer.js';
import { boxOf, type Ring } from '../../mesh/planar/rings.js';
import { checkCoordinates } from './degrees.js';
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
  /** Projects lines to flat x, y pairs. Long edges follow great circles, and the edge of a world map cuts a line in two. */
  paths(lines: readonly (readonly Position[])[]): number[][];
  /** The length on the map of a kilometre on the ground at a position, as the mean over all directions. */
  scaleAt(position: Position): number;
  /** The opposite of `point`, in the part of the map that holds `near`. A point off the map moves towards `near`. */
  position(point: readonly number[], near: Position): Position;
}

/** In degrees. Longer edges get more points, so that a border along a parallel follows its curve. */
const STEP = 1;
const POLE = 89.99;
const MERCATOR_LIMIT = 85;
/** The fraction of the points that may lie just outside the United States on a map with its insets. */
const STRAYS = 0.01;

/** In kilometres. A point is on the map if it comes back to within this distance from its position. */
const ROUND_TRIP_ERROR = 1e-4;

/** Whether everything is in the United States, but for a few stray points near it, and no line leads from one part to another. */
function suitsUsa(
  rings: readonly Position[][],
  paths: readonly Position[][],
  points: Iterable<Position>,
): boolean {
  const starts = [...rings, ...paths].map((line) => line[0]);
  const strays: Position[] = [];
  let [count, hasLower48] = [0, starts.some((start) => partAt(start) === 0)];
  for (const point of points) {
    const part = partAt(point);
    if (part < 0) strays.push(point);
    hasLower48 ||= part === 0;
    count++;
  }
  const isNear = ([x, y]: Position) => x > -135 && x < -55 && y > 15 && y < 60;
  return (
    starts.every((start) => partAt(start) >= 0) &&
    strays.length <= STRAYS * count &&
    strays.every(isNear) &&
    hasLower48 &&
    paths.every((path) => partAt(path[0]) === partAt(path[path.length - 1]))
  );
}

function chooseProjection({ west, south, east, north }: EarthExtent, isUsa: () => boolean): ProjectionName {
  const width = east - west;
  if (width > 80 && isUsa()) return 'usa';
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

/** Adds points along a line's long edges. An edge that no single great circle joins stays straight in degrees. */
function alongGreatCircles(line: readonly Position[]): Position[] {
  return line.flatMap((to, i) => {
    const from = line[Math.max(i - 1, 0)];
    const [across, up] = [to[0] - from[0], to[1] - from[1]];
    if (Math.abs(across) + Math.abs(up) <= STEP) return [to];
    const ends = [from, to] as [[number, number], [number, number]];
    const angle = geoDistance(...ends);
    // Two points from -180 to 180 stand for a whole parallel, such as the equator.
    const isStraight = angle > Math.PI - 1e-6 || (line.length === 2 && Math.abs(across) === 360);
    const at = isStraight
      ? (share: number) => [from[0] + share * across, from[1] + share * up]
      : geoInterpolate(...ends);
    const steps = Math.ceil(isStraight ? Math.hypot(across, up) / STEP : angle / toRadians(STEP));
    return [...Array.from({ length: steps - 1 }, (_, step) => at((step + 1) / steps)), to];
  });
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
  return piecesOf(projection, polygon);
}

/** Projects a geometry through d3's clipping, and returns each piece as flat x, y pairs. */
function piecesOf(projection: GeoProjection, geometry: Geometry): number[][] {
  const pieces: Ring[] = [];
  const ignore = () => undefined;
  const sink = { polygonStart: ignore, polygonEnd: ignore, lineEnd: ignore };
  const lineStart = () => pieces.push([]);
  const point = (x: number, y: number) => pieces[pieces.length - 1].push(x, y);
  geoStream(geometry, projection.stream({ ...sink, lineStart, point }));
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
  const [middleX, middleY] = [(left + right) / 2, (bottom + top) / 2];
  const point = ([x, y]: Position): [number, number] => [x - middleX, y - middleY];
  const rings: MapProjection['rings'] = (given) => given.map((ring) => flatRing(ring, point));
  return {
    name: 'none',
    point,
    rings,
    paths: (given) => rings(given.filter(hasEdges)),
    scaleAt: () => 1,
    position: ([x, y]) => [x + middleX, y + middleY],
  };
}

const hasEdges = (line: readonly Position[]): boolean => line.length > 1;

/** Implements `MapProjection.position`. `part` is the projection that holds `near`. */
function inverse(
  project: MapProjection['point'],
  part: GeoProjection,
  target: readonly number[],
  near: Position,
): Position {
  const [nearX, nearY] = project(near);
  for (let share = 1; share > 0.01; share *= 0.9) {
    const point: [number, number] = [
      nearX + share * (target[0] - nearX),
      nearY + share * (target[1] - nearY),
    ];
    const position = part.invert?.(point) ?? near;
    const [x, y] = project(position);
    if (Math.hypot(x - point[0], y - point[1]) < ROUND_TRIP_ERROR) return position;
  }
  return near;
}

/**
 * Returns a projection for these layers. The default keeps areas and suits their extent. North is up at its middle.
 * @example boundaryMesh(mapProjection([layer]).rings(polygon.coordinates), { height: 20 })
 */
export function mapProjection(layers: readonly Layer[], wanted?: ProjectionName): MapProjection {
  const partsIn = <Part>(partsOf: (geometry: Geometry | null) => Part[]): Part[] => {
    const parts: Part[] = [];
    for (const { features } of layers)
      for (const { geometry } of features) for (const part of partsOf(geometry)) parts.push(part);
    return parts;
  };
  const given = partsIn(ringsOf).filter((ring) => ring.length > 0);
  const paths = partsIn(pathsOf).filter(hasEdges);
  // There may be millions of points, so they are not gathered in an array.
  function* points(others: readonly Position[] = []): Iterable<Position> {
    for (const { features } of layers) for (const { geometry } of features) yield* pointsOf(geometry);
    yield* others;
  }
  const flat = layers.find((layer) => layer.isPlanar);
  if (flat && layers.some((layer) => !layer.isPlanar))
    throw new InputError(
      `${layerName(flat)} has plain x and y, and cannot be shown with latitudes and longitudes`,
    );
  layers.forEach(checkCoordinates);
  if (flat) return planar([...given, ...paths, [...points()]]);

  const extent = extentOf(
    given.map(splitWideEdges).map(withoutSlit),
    points(paths.flatMap(alongGreatCircles)),
  );
  const name = wanted ?? chooseProjection(extent, () => suitsUsa(given, paths, points()));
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
  const projectPath = (line: readonly Position[]): number[][] => {
    const coordinates = alongGreatCircles(line).map(([x, y]) => [x, clamp(y, -limit, limit)]);
    return piecesOf(partFor(line[0]), { type: 'LineString', coordinates }).filter(
      (piece) => piece.length > 2,
    );
  };
  const point = (position: Position) => projectWith(partFor(position))(position);
  return {
    name,
    point,
    paths: (lines) => lines.filter(hasEdges).flatMap(projectPath),
    // Every projection but Mercator's keeps areas, so only an inset's own scale counts.
    scaleAt: (position) =>
      name === 'mercator'
        ? 1 / Math.cos(toRadians(clamp(position[1], -limit, limit)))
        : partFor(position).scale() / EARTH_RADIUS,
    position: (target, near) => inverse(point, partFor(near), target, near),
    rings: (rings) => rings.filter((ring) => ring.length > 0).flatMap(project),
  };
}
