// A mesh here is { positions, normals, uvs, indices }, in flat typed arrays.
import { Vector3 } from 'three';

const { sin, cos, PI } = Math;

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const QUAD_INDICES = [0, 1, 2, 0, 2, 3];

/** A mesh of separate quads. Each is a function from a corner, in -1..1, to its position and normal. */
function quads(faces) {
  const vertices = faces.flatMap((face) => CORNERS.map(([s, t]) => face(s, t)));
  return {
    positions: Float32Array.from(vertices.flatMap(({ position }) => position)),
    normals: Float32Array.from(vertices.flatMap(({ normal }) => normal)),
    uvs: Float32Array.from(
      faces.flatMap(() => CORNERS.flat()),
      (value) => (value + 1) / 2,
    ),
    indices: Uint32Array.from(faces.flatMap((_, face) => QUAD_INDICES.map((index) => 4 * face + index))),
  };
}

export const rectangle = (width, height) =>
  quads([(s, t) => ({ position: [(s * width) / 2, (t * height) / 2, 0], normal: [0, 0, 1] })]);

export function cube(side) {
  const face = (axis, sign) => (s, t) => {
    const onAxis = (vector) => vector.map((_, i) => vector[(i - axis + 3) % 3]);
    return {
      position: onAxis([sign, s * sign, t]).map((value) => (value * side) / 2),
      normal: onAxis([sign, 0, 0]),
    };
  };
  return quads([0, 1, 2].flatMap((axis) => [face(axis, 1), face(axis, -1)]));
}

/** A surface of `rows` by `columns` quads. `vertexAt` gives the position and normal at each u and v in 0..1. */
function grid(rows, columns, vertexAt) {
  const stride = columns + 1;
  const vertices = (rows + 1) * stride;
  const mesh = {
    positions: new Float32Array(3 * vertices),
    normals: new Float32Array(3 * vertices),
    uvs: new Float32Array(2 * vertices),
    indices: new Uint32Array(6 * rows * columns),
  };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [u, v] = [column / columns, row / rows];
      const vertex = row * stride + column;
      const { position, normal } = vertexAt(u, v);
      position.toArray(mesh.positions, 3 * vertex);
      normal.toArray(mesh.normals, 3 * vertex);
      mesh.uvs.set([u, v], 2 * vertex);
      if (row === rows || column === columns) continue;
      const below = vertex + stride;
      mesh.indices.set(
        [vertex, below, vertex + 1, vertex + 1, below, below + 1],
        6 * (row * columns + column),
      );
    }
  }
  return mesh;
}

/** An open tube along y, whose every triangle runs its whole length, as CAD programs export them. */
export const tube = (sides, radius, length) =>
  grid(1, sides, (u, v) => {
    const normal = new Vector3(cos(2 * PI * u), 0, -sin(2 * PI * u));
    return {
      normal,
      position: normal
        .clone()
        .multiplyScalar(radius)
        .setY((0.5 - v) * length),
    };
  });

/** A ball in `divisions` by `divisions` quads, with bumps of the given height. */
export function ball(divisions, bumpHeight = 0, meanRadius = 1.1) {
  const pointAt = (down, around) => {
    const radius = meanRadius + bumpHeight * sin(12 * down) * sin(12 * around) * sin(down);
    return new Vector3(sin(down) * cos(around), cos(down), -sin(down) * sin(around)).multiplyScalar(radius);
  };
  const normalAt = (down, around) => {
    const offPole = Math.min(Math.max(down, 1e-3), PI - 1e-3);
    const point = pointAt(offPole, around);
    const southward = pointAt(offPole + 1e-5, around).sub(point);
    const eastward = pointAt(offPole, around + 1e-5).sub(point);
    return southward.cross(eastward).normalize();
  };
  return grid(divisions, divisions, (u, v) => ({
    position: pointAt(PI * v, 2 * PI * u),
    normal: normalAt(PI * v, 2 * PI * u),
  }));
}
