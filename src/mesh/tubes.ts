import { Point3D, type Point3DLike, type PointLike, Vector3D } from '../math/index.js';
import { Axes, type Basis, type Placing } from './axes.js';
import type { GridTopology, MeshData } from './mesh-data.js';
import { checkDivisions, cosSin, hasSize } from './parameters.js';
import { FlatPolygon } from './polygon.js';
import { DEFAULT_CREASE_ANGLE, distinctPoints, profileOf, type ProfilePoint } from './profile.js';

/** A place at which `sweep` puts a copy of the section, in the XY plane of the basis. */
export interface Station {
  readonly basis: Basis;
  readonly scale: number;
  /** How fast the scale grows along the path, which tilts the normals. */
  readonly slope: number;
}

/** Adds a copy of a section at each station, and joins the copies. `textureAt` is given a station's index. */
export function sweep(
  data: MeshData,
  stations: readonly Station[],
  section: readonly ProfilePoint[],
  textureAt: (station: number, around: number) => readonly [number, number],
  topology: GridTopology,
): void {
  const first = data.vertexCount;
  for (const [i, { basis, scale, slope }] of stations.entries()) {
    for (const { x, y, normalX, normalY, along } of section) {
      const normal = basis.vector(normalX, normalY, -slope * (x * normalX + y * normalY));
      const [u, v] = textureAt(i, along);
      data.addVertex(basis.point(x * scale, y * scale, 0), normal, u, v);
    }
  }
  data.connectGrid(first, stations.length, section.length, topology);
}

/** A cross-section that is swept along a path. */
export interface TubeOptions {
  readonly path: Iterable<Point3DLike>;
  /** The factor that scales the section. Default 0.5. A function is given each point's index in the path. */
  readonly radius?: number | ((index: number) => number);
  /** The number of divisions around the default section, which is a circle. Default 36. */
  readonly slices?: number;
  /** A closed cross-section, in place of the unit circle. */
  readonly section?: Iterable<PointLike>;
  /** False leaves the section's end and start apart, and the tube without caps. Default true. */
  readonly sectionClosed?: boolean;
  /** How far the section is turned at each point of the path, in radians. */
  readonly twist?: (index: number) => number;
  /**
   * The texture coordinates for a point of the path and a fraction of the way around. By default u runs around the
   * tube and v along it.
   */
  readonly textureAt?: (index: number, around: number) => readonly [number, number];
  /** The section's X at the start of the path. */
  readonly xAxis?: Placing['xAxis'];
  /** Joins the path's end to its start. Default false. */
  readonly closed?: boolean;
  /** Closes the ends of an open path. Default true. */
  readonly caps?: boolean;
}

/** Rotation-minimising frames: axes at each point, with Z along the path and as little twist as possible. */
function axesAlong(path: readonly Point3D[], closed: boolean, xAxis: Placing['xAxis']): Axes[] {
  const steps = path.map((point, i) => path[(i + 1) % path.length].subtract(point).normalize());
  if (!closed) steps[steps.length - 1] = steps[steps.length - 2];
  const all: Axes[] = [];
  for (const [i, origin] of [...path, ...(closed ? [path[0]] : [])].entries()) {
    const after = steps[i % path.length];
    const halfway = after.add(i > 0 || closed ? (steps.at(i - 1) ?? after) : after);
    const axis = halfway.length > 1e-9 ? halfway.normalize() : after;
    const last = all.at(-1);
    all.push(new Axes({ origin, axis, xAxis: last ? parallelTransport(last.x, last.z, axis) : xAxis }));
  }
  if (!closed) return all;
  // The twist that remains after a whole loop is spread evenly, so that the ends meet.
  const end = all.pop() as Axes;
  const twist =
    Math.atan2(Vector3D.dotProduct(all[0].x, end.y), Vector3D.dotProduct(all[0].x, end.x)) / all.length;
  return all.map((axes, i) => twisted(axes, i * twist));
}

function twisted(axes: Axes, radians: number): Axes {
  return new Axes({
    origin: axes.origin,
    axis: axes.z,
    xAxis: axes.vector(Math.cos(radians), Math.sin(radians), 0),
  });
}

/** Rotates a vector that is perpendicular to `from` by the smallest rotation from `from` to `to`. */
function parallelTransport(vector: Vector3D, from: Vector3D, to: Vector3D): Vector3D {
  const closeness = 1 + Vector3D.dotProduct(from, to);
  return closeness < 1e-9
    ? vector
    : vector.subtract(from.add(to).multiply(Vector3D.dotProduct(vector, to) / closeness));
}

/** Adds a tube along a path. */
export function addTube(data: MeshData, options: TubeOptions): void {
  const {
    radius = 0.5,
    slices = 36,
    closed = false,
    caps = true,
    sectionClosed = true,
    twist,
    textureAt,
  } = options;
  const given = Array.from(options.path, (point, index) => ({ point: Point3D.from(point), index }));
  const stops = given.filter(({ point }, i) => !point.equals(given[i - 1]?.point));
  if (closed && stops.length > 1 && stops[0].point.equals(stops.at(-1)?.point)) stops.pop();
  const radii = stops.map(({ index }) => (typeof radius === 'number' ? radius : radius(index)));
  checkDivisions({ slices: [slices, 3], 'the path': [stops.length, 0] });
  if (stops.length < 2 || radii.filter((each) => hasSize({ radius: each })).length === 0) return;

  const circle = Array.from({ length: slices }, (_, i) => cosSin((360 * i) / slices));
  const outline = options.section ?? circle;
  const section = sectionClosed
    ? (new FlatPolygon({ outline }).rings.at(0) ?? [])
    : distinctPoints(outline, false);
  const profile = profileOf(section, sectionClosed, options.section ? DEFAULT_CREASE_ANGLE : 180);
  const axes = axesAlong(
    stops.map(({ point }) => point),
    closed,
    options.xAxis,
  ).map((each, stop) => (twist ? twisted(each, twist(stops[stop].index)) : each));
  const rows = closed ? axes.length : axes.length - 1;
  if (profile.length === 0) return;
  const stations = axes.map((basis, i) => {
    const [before, after] = closed
      ? [(i + rows - 1) % rows, (i + 1) % rows]
      : [Math.max(i - 1, 0), Math.min(i + 1, rows)];
    const distance = axes[after].origin.subtract(axes[before].origin).length || 1;
    return { basis, scale: radii[i], slope: (radii[after] - radii[before]) / distance };
  });
  // A closed tube repeats its first ring, so that the texture has no seam.
  if (closed) stations.push(stations[0]);
  const coordinatesAt = (row: number, around: number) =>
    textureAt?.(stops[row % stops.length].index, around) ?? ([around, row / rows] as const);
  sweep(data, stations, profile, coordinatesAt, { isFlipped: true });
  if (closed || !caps || !sectionClosed) return;
  for (const [stop, facing] of [
    [0, -1],
    [rows, 1],
  ] as const) {
    new FlatPolygon({ outline: section.map(({ x, y }) => [x * radii[stop], y * radii[stop]]) }).addFace(
      data,
      axes[stop],
      0,
      facing,
    );
  }
}
