import { type Accessor, MathUtils, type Node, type Primitive } from '@gltf-transform/core';
import { Matrix3D, Vector3D } from '../../../math/index.js';
import type { Vertices } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { gather } from '../number-list.js';

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP] = [0, 1, 2, 3, 4, 5];

export function numbersOf(accessor: Accessor | null): Float64Array {
  const numbers = new Float64Array((accessor?.getArray() ?? []) as ArrayLike<number>);
  if (!accessor?.getNormalized()) return numbers;
  const type = accessor.getComponentType();
  return numbers.map((value) => MathUtils.decodeNormalizedInt(value, type));
}

/** Strips, loops and fans as plain lists. */
function listed(order: Float64Array, mode: number): Float64Array {
  const { length } = order;
  if (mode === POINTS || mode === LINES || mode === TRIANGLES) return order;
  if (mode === LINE_LOOP || mode === LINE_STRIP) {
    const lines = Math.max(mode === LINE_LOOP ? length : length - 1, 0);
    return new Float64Array(2 * lines).map((_, at) => order[((at + 1) >> 1) % length]);
  }
  return new Float64Array(3 * Math.max(length - 2, 0)).map((_, at) => {
    const [triangle, corner] = [Math.floor(at / 3), at % 3];
    if (mode !== TRIANGLE_STRIP) return order[corner && triangle + corner];
    return order[triangle + (triangle % 2 && corner ? 3 - corner : corner)];
  });
}

/** Moves the vertices to where the joints have them, in the scene's space. */
function skin(primitive: Primitive, node: Node, positions: Float64Array, normals: Float64Array): void {
  const binds = numbersOf(node.getSkin()?.getInverseBindMatrices() ?? null);
  const joints = (node.getSkin()?.listJoints() ?? []).map((joint, i) =>
    Matrix3D.from(joint.getWorldMatrix())
      .prepend(binds.length ? binds.subarray(16 * i, 16 * i + 16) : Matrix3D.identity)
      .toArray(),
  );
  const sets = [0, 1].map((set) =>
    ['JOINTS', 'WEIGHTS'].map((name) => numbersOf(primitive.getAttribute(`${name}_${set}`))),
  );
  const sum = new Float64Array(16);
  for (let at = 0, vertex = 0; at < positions.length; at += 3, vertex++) {
    sum.fill(0);
    for (const [numbers, weights] of sets) {
      for (let i = 4 * vertex; i < Math.min(4 * vertex + 4, weights.length); i++)
        if (weights[i] > 0) joints.at(numbers[i])?.forEach((element, j) => (sum[j] += weights[i] * element));
    }
    if (sum[15] === 0) continue;
    const matrix = Matrix3D.from(sum);
    positions.set(matrix.transform([positions[at], positions[at + 1], positions[at + 2]]).toArray(), at);
    if (normals.length)
      normals.set(
        matrix.transformNormal(new Vector3D(normals[at], normals[at + 1], normals[at + 2])).toArray(),
        at,
      );
  }
}

/** A primitive as `node` shows it at rest, with the texture coordinates numbered `uvSet`. */
export function verticesOf(
  primitive: Primitive,
  node: Node,
  uvSet: number,
  file: ModelFile,
): Vertices | undefined {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const weights = node.getWeights().length ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const attribute = (name: string, ...widths: number[]): Float64Array => {
    const numbers = numbersOf(primitive.getAttribute(name));
    if (numbers.length && !widths.includes(numbers.length / count))
      throw file.error(`a primitive's ${name} does not match its ${count} vertices`);
    for (const [i, target] of primitive.listTargets().entries())
      if (weights[i])
        numbersOf(target.getAttribute(name)).forEach((step, at) => (numbers[at] += weights[i] * step));
    return numbers;
  };
  if (count === 0) return undefined;
  const [positions, normals, given] = [
    attribute('POSITION', 3),
    attribute('NORMAL', 3),
    attribute('COLOR_0', 3, 4),
  ];
  if (node.getSkin()) skin(primitive, node, positions, normals);

  const order = primitive.getIndices()
    ? numbersOf(primitive.getIndices())
    : new Float64Array(count).map((_, i) => i);
  const wrong = order.find((index) => !(index >= 0 && index < count));
  if (wrong !== undefined)
    throw file.error(`there is no vertex ${wrong}: the primitive has ${count}, counted from 0`);
  const mode = primitive.getMode();
  const indices = listed(order, mode);
  if (indices.length === 0) return undefined;

  const width = given.length / count;
  const hasAlpha = width === 4 && primitive.getMaterial()?.getAlphaMode() === 'BLEND';
  const colors = new Float64Array(width && 4 * count).map((_, at) =>
    at % 4 ? given[width * (at >> 2) + (at % 4) - 1] : hasAlpha ? given[at + 3] : 1,
  );
  if (mode === POINTS)
    return {
      primitive: 'points',
      positions: gather(positions, 3, indices),
      colors: gather(colors, 4, indices),
    };
  const textureCoordinates = attribute(`TEXCOORD_${uvSet}`, 2);
  return {
    primitive: mode < TRIANGLES ? 'lines' : 'triangles',
    positions,
    normals,
    textureCoordinates,
    colors,
    indices,
  };
}
