import { element } from '../markup.js';
import { list } from './dice.js';

const { sin, cos, PI } = Math;

/** A grid of quads on the surface that `pointAt(u, v)` traces. */
function surface(columns, rows, pointAt) {
  const mesh = { positions: [], uvs: [], indices: [] };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const at = mesh.positions.push(pointAt(column / columns, row / rows)) - 1;
      mesh.uvs.push([column / columns, row / rows]);
      const below = at + columns + 1;
      if (row < rows && column < columns) mesh.indices.push(at, below, below + 1, at, below + 1, at + 1);
    }
  }
  return mesh;
}

function joined(parts) {
  const mesh = { positions: [], uvs: [], indices: [] };
  for (const { positions, uvs, indices } of parts) {
    mesh.indices.push(...indices.map((index) => index + mesh.positions.length));
    mesh.positions.push(...positions);
    mesh.uvs.push(...uvs);
  }
  return mesh;
}

function sheet(dice) {
  const [width, height] = dice.numbers(2, 1.2, 3.5);
  const bump = dice.pick(0, 0.3);
  return surface(dice.integer(1, 5), dice.integer(1, 5), (u, v) => [
    (u - 0.5) * width,
    (0.5 - v) * height,
    dice.number(-bump, bump),
  ]);
}

/** Wide enough to pass beneath and behind the camera. */
function floor(dice) {
  const side = dice.number(4, 20);
  return surface(dice.integer(1, 4), dice.integer(1, 4), (u, v) => [
    (u - 0.5) * side,
    -0.5,
    (v - 0.5) * side,
  ]);
}

function box(dice) {
  const halves = dice.numbers(3, 0.4, 1);
  const face = (axis, sign) =>
    surface(1, 1, (u, v) => {
      const corner = [sign * (2 * u - 1), 1 - 2 * v, sign];
      return halves.map((half, i) => half * corner[(i + axis) % 3]);
    });
  return joined([0, 1, 2].flatMap((axis) => [face(axis, 1), face(axis, -1)]));
}

/** A ball, a ring, a cone or a tube. */
function turned(dice) {
  const [size, other] = [dice.number(0.7, 1.4), dice.number(0.2, 0.5)];
  const profile = dice.pick(
    (v) => [size * Number(sin(PI * v).toFixed(6)), size * cos(PI * v)],
    (v) => [size + other * cos(2 * PI * v), -other * sin(2 * PI * v)],
    (v) => [size * v, 1 - 2 * v],
    (v) => [size - other, 1 - 2 * v],
  );
  return surface(dice.integer(3, 12), dice.integer(3, 7), (u, v) => {
    const [radius, y] = profile(v);
    return [radius * sin(2 * PI * u), y, radius * cos(2 * PI * u)].map((part) => Number(part.toFixed(6)));
  });
}

function soup(dice) {
  const positions = dice.several(3, 14, () => dice.numbers(3, -1.5, 1.5));
  const indices = dice.maybe(0.5, () => dice.several(6, 18, () => dice.integer(0, positions.length - 1)));
  return { positions, uvs: positions.map(() => dice.numbers(2, 0, 1)), indices: indices ?? [] };
}

/** The list as it is, or too short, or too long. */
function miscounted(dice, values) {
  return dice.weighted(
    [8, () => values],
    [1, () => values.slice(0, dice.integer(1, values.length - 1))],
    [1, () => [...values, ...values.slice(0, 2).map((value) => value.map((part) => 2 * part))]],
  );
}

function normalsFor(dice, { positions }) {
  const normalAt = dice.pick(
    (position) => position,
    () => [0, 0.2, 1],
    () => (dice.chance(0.1) ? [0, 0, 0] : dice.numbers(3, -2, 2)),
  );
  return miscounted(dice, positions.map(normalAt));
}

function uvsFor(dice, { uvs }) {
  const [scales, offsets] = dice.weighted(
    [
      12,
      () => [
        [1, 1],
        [0, 0],
      ],
    ],
    [6, () => [dice.numbers(2, 0.4, 3).map((scale) => scale * dice.pick(1, 1, -1)), dice.numbers(2, -1, 1)]],
    [1, () => [dice.pick([1, 0], [0, 1], [0, 0]), dice.numbers(2, 0, 1)]],
  );
  return miscounted(
    dice,
    uvs.map((uv) => uv.map((part, axis) => part * scales[axis] + offsets[axis])),
  );
}

function indicesFor(dice, { indices, positions }) {
  const late = dice.integer(indices.length >> 1, indices.length - 1);
  return dice.weighted(
    [17, () => indices],
    [1, () => indices.toReversed()],
    [1, () => indices.slice(0, late)],
    [1, () => indices.with(late, dice.pick(-1, positions.length))],
  );
}

function hasTriangleOfEqualUvs(positions, uvs, indices) {
  const corners = (indices ?? [...positions.keys()]).map((index) => list([uvs[index] ?? [0, 0]]));
  return corners.some((uv, at) => at % 3 === 2 && uv === corners[at - 1] && uv === corners[at - 2]);
}

/** A mesh. One that is `forBitmaps` has no triangle whose UVs are all equal, which Wine would paint black. */
export function mesh(draft, forBitmaps) {
  return draft.shared(`mesh ${forBitmaps}`, () => {
    for (;;) {
      const shape = draft.pick(
        sheet,
        sheet,
        sheet,
        box,
        box,
        turned,
        turned,
        turned,
        soup,
        soup,
        floor,
      )(draft);
      const uvs = draft.chance(0.93) ? uvsFor(draft, shape) : [];
      const indices = shape.indices.length ? indicesFor(draft, shape) : undefined;
      if (forBitmaps && hasTriangleOfEqualUvs(shape.positions, uvs, indices)) continue;
      return element('MeshGeometry3D', {
        Positions: list(shape.positions),
        Normals: draft.maybe(0.35, () => list(normalsFor(draft, shape))),
        TextureCoordinates: uvs.length ? list(uvs) : undefined,
        TriangleIndices: indices?.join(' '),
      });
    }
  });
}
