// Helix's pyramids and regular solids.
import { InputError } from '../../diagnostics/input-error.js';
import { Point3D, Vector3D } from '../../math/index.js';
import { Axes, Basis } from '../../mesh/axes.js';
import { MeshData } from '../../mesh/mesh-data.js';
import { regularSolid, type RegularSolid } from '../../mesh/polyhedra.js';
import { subdivideLinear } from '../../mesh/subdivision.js';
import { addFace } from './primitives.js';

/** The basis of a solid with its X forward and its Z up. */
export function solidBasis(center: Point3D, forward: Vector3D, up: Vector3D): Basis {
  return new Basis(center, forward, Vector3D.crossProduct(up, forward), up);
}

/** The corners of a square at a height, counter-clockwise from above. */
function squareAt(basis: Basis, side: number, z: number): Point3D[] {
  // prettier-ignore
  return [[-1, 1], [-1, -1], [1, -1], [1, 1]].map(([x, y]) => Point3D.from(basis.point((x * side) / 2, (y * side) / 2, z)));
}

/** The centre is a third of the way up. */
export function addPyramid(
  data: MeshData,
  basis: Basis,
  side: number,
  height: number,
  closesBase: boolean,
): void {
  const base = squareAt(basis, side, -height / 3);
  const apex = Point3D.from(basis.point(0, 0, (2 * height) / 3));
  for (const [i, corner] of base.entries()) addFace(data, [corner, base[(i + 1) % 4], apex]);
  if (!closesBase) return;
  addFace(data, [base[0], base[2], base[1]]);
  addFace(data, [base[2], base[0], base[3]]);
}

/** Helix's octahedron has its square level with its lower tip, so it looks like a pyramid. */
export function addOctahedron(data: MeshData, basis: Basis, side: number, height: number): void {
  const square = squareAt(basis, side, -height / 2);
  const [top, bottom] = [height / 2, -height / 2].map((z) => Point3D.from(basis.point(0, 0, z)));
  for (const [i, corner] of square.entries()) addFace(data, [corner, square[(i + 1) % 4], top]);
  for (const [i, corner] of square.entries()) addFace(data, [square[(i + 1) % 4], corner, bottom]);
}

/** A solid's corners when it stands on a face, with a corner of that face towards +X and edges of a given length. */
function standingCorners({ corners, faces: [base] }: RegularSolid, side: number): Vector3D[] {
  const [first, second] = base.corners.map((index) => corners[index]);
  const { x, y, z } = new Axes({ axis: base.normal.negate(), xAxis: first });
  const scale = side / second.subtract(first).length;
  return corners.map((corner) =>
    Vector3D.from([x, y, z].map((axis) => scale * Vector3D.dotProduct(corner, axis))),
  );
}

export function addTetrahedron(data: MeshData, basis: Basis, side: number): void {
  const solid = regularSolid('tetrahedron');
  const corners = standingCorners(solid, side);
  // The second corner of each face, which gets 1,0 in the texture, is the apex; or on the base, the corner towards -Y.
  const rank = (index: number): number => 2 * corners[index].z - corners[index].y;
  for (const { corners: face } of solid.faces) {
    const second = face.indexOf(face.reduce((best, index) => (rank(index) > rank(best) ? index : best)));
    addFace(
      data,
      [2, 0, 1].map((step) => Point3D.from(basis.point(...corners[face[(second + step) % 3]].toArray()))),
    );
  }
}

/** The faces share their vertices. The texture's u is an angle in radians, as in Helix. */
export function addDodecahedron(data: MeshData, basis: Basis, side: number): void {
  const solid = regularSolid('dodecahedron');
  const indices = standingCorners(solid, side).map(({ x, y, z, length }) =>
    data.addVertex(
      basis.point(x, y, z),
      basis.vector(x, y, z),
      Math.atan2(x, y),
      (1 + z / (length || 1)) / 2,
    ),
  );
  for (const face of solid.faces) data.addFan(face.corners.map((corner) => indices[corner]));
}

export function addIcosahedron(
  data: MeshData,
  center: Point3D,
  radius: number,
  sharesVertices: boolean,
): void {
  const { corners, faces } = regularSolid('icosahedron');
  const points = corners.map((corner) => center.add(corner.multiply(radius)));
  const indices =
    sharesVertices && points.map((point, i) => data.addVertex(point.toArray(), corners[i].toArray(), 0, 0));
  for (const { corners: face } of faces) {
    if (indices) data.addFan(face.map((corner) => indices[corner]));
    else
      addFace(
        data,
        face.map((corner) => points[corner]),
      );
  }
}

/** Nine subdivisions make five million triangles, and ten would pass the limit for one shape. */
const MAX_SUBDIVISIONS = 9;

/** Adds an icosahedron whose triangles are each split in four a number of times, and then moved onto the sphere. */
export function addSubdivisionSphere(
  data: MeshData,
  center: Point3D,
  radius: number,
  subdivisions: number,
): void {
  if (subdivisions > MAX_SUBDIVISIONS)
    throw new InputError(`${subdivisions} subdivisions are too many`, {
      wayOut: `Give ${MAX_SUBDIVISIONS} at most.`,
    });
  const solid = new MeshData(false, false);
  addIcosahedron(solid, new Point3D(), 1, false);
  for (let i = 0; i < subdivisions; i++) subdivideLinear(solid, false);
  const first = data.vertexCount;
  for (const { x, y, z } of solid.positions) {
    const scale = radius / Math.sqrt(x * x + y * y + z * z);
    data.addVertex([center.x + scale * x, center.y + scale * y, center.z + scale * z], [x, y, z], 0, 0);
  }
  for (const index of solid.indices.numbers) data.indices.addNumbers(first + index);
}
