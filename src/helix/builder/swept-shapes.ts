// Helix's vertex layouts for tubes and extrusions.
import { Point, type Point3D, Vector3D } from '../../math/index.js';
import { anyPerpendicular, Basis } from '../../mesh/axes.js';
import type { MeshData } from '../../mesh/mesh-data.js';
import { checkDivisions, cosSin } from '../../mesh/parameters.js';
import { sweep } from '../../mesh/tubes.js';

/** A unit circle that runs clockwise from +X. */
export function circleOf(count: number): Point[] {
  checkDivisions({ thetaDiv: [count, 2] });
  return Array.from({ length: count }, (_, i) => new Point(...cosSin((-360 * i) / count)));
}

/** A section that is swept along a path. A list that is shorter than the path repeats, and an empty list is ignored. */
export interface Tube {
  readonly path: readonly Point3D[];
  /** The section's rotation at each point, in radians. */
  readonly angles?: ArrayLike<number>;
  /** The texture's u at each point. Without these, all the texture coordinates are 0,0. */
  readonly values?: ArrayLike<number>;
  /** Twice the section's scale at each point. */
  readonly diameters?: ArrayLike<number>;
  readonly section: readonly Point[];
  /** The section's X at the start of the path. */
  readonly xAxis?: Vector3D;
  readonly isPathClosed: boolean;
  readonly isSectionClosed: boolean;
  readonly frontCap: boolean;
  readonly backCap: boolean;
}

/**
 * A basis at each point of a path, with Z along the line between the point's neighbours. Each Y is the previous Y,
 * made perpendicular to the new Z. Where that is impossible, as at a repeated point, the previous X is kept.
 */
function basesAlong(path: readonly Point3D[], start: Vector3D, xAxis?: Vector3D): Basis[] {
  const across = xAxis && Vector3D.crossProduct(start, xAxis);
  let y = (across?.length ? across : anyPerpendicular(start)).normalize();
  let z = start.normalize();
  let x = Vector3D.crossProduct(y, z);
  return path.map((origin, i) => {
    const chord = path[Math.min(i + 1, path.length - 1)].subtract(path[Math.max(i - 1, 0)]);
    if (chord.length > 0) z = chord.normalize();
    const right = Vector3D.crossProduct(y, z);
    if (right.lengthSquared > 1e-20) x = right.normalize();
    y = Vector3D.crossProduct(z, x).normalize();
    return new Basis(origin, x, y, z);
  });
}

export function addTube(data: MeshData, tube: Tube): void {
  const { path, section, values } = tube;
  checkDivisions({ 'the section': [section.length, 0], 'the path': [path.length, 0] });
  const start = path.find((point) => !point.equals(path[0]))?.subtract(path[0]);
  if (!start || section.length < 2) return;
  const cycled = (list: ArrayLike<number> | undefined, index: number, absent: number): number =>
    list?.length ? list[index % list.length] : absent;
  const stations = basesAlong(path, start, tube.xAxis).map((basis, i) => ({
    basis: rotatedAboutZ(basis, cycled(tube.angles, i, 0)),
    scale: cycled(tube.diameters, i, 2) / 2,
    slope: 0,
  }));
  const profile = section.map(({ x, y }, i) => ({
    x,
    y,
    normalX: x,
    normalY: y,
    along: i / (section.length - 1),
  }));
  const textureAt = (i: number, around: number) =>
    [cycled(values, i, 0), values?.length ? around : 0] as const;
  sweep(data, stations, profile, textureAt, {
    wrapsColumns: tube.isSectionClosed,
    wrapsRows: tube.isPathClosed,
  });
  const addCap = ({ basis, scale }: (typeof stations)[0], ring: readonly Point[], facing: number): void =>
    data.addFan(
      ring.map(({ x, y }) =>
        data.addVertex(basis.point(scale * x, scale * y, 0), basis.vector(0, 0, facing), 0, 0),
      ),
    );
  if (tube.backCap) addCap(stations[path.length - 1], section.toReversed(), 1);
  if (tube.frontCap) addCap(stations[0], section, -1);
}

function rotatedAboutZ(basis: Basis, radians: number): Basis {
  if (radians === 0) return basis;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return new Basis(
    basis.origin,
    Vector3D.from(basis.vector(cos, sin, 0)),
    Vector3D.from(basis.vector(-sin, cos, 0)),
    basis.z,
  );
}

/** Adds the walls of a 2D line that is extruded from one point to another. The normals point away from the axis. */
export function addWalls(
  data: MeshData,
  line: readonly Point[],
  xAxis: Vector3D,
  from: Point3D,
  to: Point3D,
  isClosed: boolean,
): void {
  const axis = to.subtract(from);
  const yAxis = Vector3D.crossProduct(xAxis, axis);
  if (yAxis.length === 0) return;
  const basis = new Basis(from, xAxis.normalize(), yAxis.normalize(), axis);
  const first = data.vertexCount;
  for (const [i, { x, y }] of line.entries())
    for (const end of [0, 1])
      data.addVertex(basis.point(x, y, end), basis.vector(x, y, 0), end, i / (line.length - 1));
  data.connectGrid(first, line.length, 2, { isFlipped: true, wrapsRows: isClosed });
}
