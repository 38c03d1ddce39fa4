import type { Accessor, Node, Primitive } from '@gltf-transform/core';
import { compact, inOrder } from '../../../mesh/vertex-arrays.js';
import type { Vertices } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { numbersOf } from './accessors.js';
import { skin } from './skin.js';

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP] = [0, 1, 2, 3, 4, 5];

function checkedIndices(accessor: Accessor, count: number, file: ModelFile): Uint32Array {
  const indices = new Uint32Array(accessor.getArray() as ArrayLike<number>);
  for (let at = 0; at < indices.length; at++) {
    if (indices[at] >= count)
      throw file.error(`there is no vertex ${indices[at]}: the primitive has ${count}, counted from 0`);
  }
  return indices;
}

/** Strips, loops and fans as plain lists. */
function listed(order: Uint32Array, mode: number): Uint32Array {
  const { length } = order;
  if (mode === POINTS || mode === LINES || mode === TRIANGLES) return order;
  if (mode === LINE_LOOP || mode === LINE_STRIP) {
    const lines = Math.max(mode === LINE_LOOP ? length : length - 1, 0);
    return new Uint32Array(2 * lines).map((_, at) => order[((at + 1) >> 1) % length]);
  }
  return new Uint32Array(3 * Math.max(length - 2, 0)).map((_, at) => {
    const [triangle, corner] = [Math.floor(at / 3), at % 3];
    if (mode !== TRIANGLE_STRIP) return order[corner && triangle + corner];
    return order[triangle + (triangle % 2 && corner ? 3 - corner : corner)];
  });
}

function alphaFirst(given: Float64Array, count: number, keepsAlpha: boolean): Float64Array {
  const width = given.length / count;
  const colors = new Float64Array(width && 4 * count);
  for (let at = 0, from = 0; at < colors.length; at += 4, from += width) {
    colors[at] = keepsAlpha && width === 4 ? given[from + 3] : 1;
    for (let part = 0; part < 3; part++) colors[at + 1 + part] = given[from + part];
  }
  return colors;
}

/** A primitive as `node` shows it at rest, with the texture coordinates numbered `uvSet`. */
export function verticesOf(
  primitive: Primitive,
  node: Node,
  uvSet: number,
  file: ModelFile,
): Vertices | undefined {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  if (count === 0) return undefined;
  const mode = primitive.getMode();
  const order = primitive.getIndices();
  const indices = listed(order ? checkedIndices(order, count, file) : inOrder(count), mode);
  if (indices.length === 0) return undefined;
  // Many small primitives may share one long list of vertices.
  const picks = mode === POINTS ? indices : indices.length < count ? compact(indices) : undefined;

  const weights = node.getWeights().length ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const attribute = (name: string, ...widths: number[]): Float64Array => {
    const accessor = primitive.getAttribute(name);
    if (accessor && (accessor.getCount() !== count || !widths.includes(accessor.getElementSize())))
      throw file.error(`a primitive's ${name} does not match its ${count} vertices`);
    const numbers = numbersOf(accessor, picks);
    for (const [i, target] of primitive.listTargets().entries())
      if (weights[i])
        numbersOf(target.getAttribute(name), picks).forEach((step, at) => (numbers[at] += weights[i] * step));
    return numbers;
  };
  const [positions, normals] = [attribute('POSITION', 3), attribute('NORMAL', 3)];
  const joints = node.getSkin();
  if (joints) skin(joints, (name) => numbersOf(primitive.getAttribute(name), picks), positions, normals);
  const isBlended = primitive.getMaterial()?.getAlphaMode() === 'BLEND';
  const colors = alphaFirst(attribute('COLOR_0', 3, 4), positions.length / 3, isBlended);
  if (mode === POINTS) return { primitive: 'points', positions, colors };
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
