import { type Accessor, MathUtils, type Node, type Primitive } from '@gltf-transform/core';
import { compact, gather, inOrder } from '../../../mesh/vertex-arrays.js';
import type { Vertices } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { skin } from './skin.js';

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP] = [0, 1, 2, 3, 4, 5];

/** An accessor's values as doubles: all of its items, or those numbered in `picks`. */
export function numbersOf(accessor: Accessor | null, picks?: ArrayLike<number>): Float64Array {
  const array = accessor?.getArray() as ArrayLike<number> | null | undefined;
  if (!accessor || !array) return new Float64Array(0);
  const numbers = picks ? gather(array, accessor.getElementSize(), picks) : new Float64Array(array);
  if (!accessor.getNormalized()) return numbers;
  const type = accessor.getComponentType();
  for (let at = 0; at < numbers.length; at++) numbers[at] = MathUtils.decodeNormalizedInt(numbers[at], type);
  return numbers;
}

/** A primitive's indices as a plain list. The largest value of the index type starts a new strip, loop or fan. */
function indicesOf(accessor: Accessor, mode: number, count: number, file: ModelFile): Uint32Array {
  const order = new Uint32Array(accessor.getArray() as ArrayLike<number>);
  const restart = 256 ** accessor.getComponentSize() - 1;
  const runs: Uint32Array[] = [];
  let start = 0;
  for (let at = 0; at < order.length; at++) {
    if (order[at] < count) continue;
    if (order[at] !== restart)
      throw file.error(`there is no vertex ${order[at]}: the primitive has ${count}, counted from 0`);
    runs.push(order.subarray(start, at));
    start = at + 1;
  }
  if (runs.length === 0) return listed(order, mode);
  return Uint32Array.from([...runs, order.subarray(start)].flatMap((run) => [...listed(run, mode)]));
}

/** Turns a strip, loop or fan into a plain list of lines or triangles. */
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

/** glTF's RGB or RGBA colours with alpha first. With a cutoff, each alpha becomes 0 or 1. */
function colorsOf(
  given: Float64Array,
  count: number,
  cutoff: number | undefined,
  file: ModelFile,
): Float64Array {
  const width = given.length / count;
  const colors = new Float64Array(width && 4 * count);
  for (let at = 0, from = 0; at < colors.length; at += 4, from += width) {
    const alpha = width === 4 ? given[from + 3] : 1;
    colors[at] = cutoff === undefined ? alpha : Number(alpha >= cutoff);
    if (cutoff && colors[at] !== colors[0]) file.leaveOut('the hard edges of masks made from vertex alpha');
    for (let part = 0; part < 3; part++) colors[at + 1 + part] = given[from + part];
  }
  return colors;
}

/** A primitive as `node` shows it at rest. Its material gives the set of texture coordinates and the alpha cutoff. */
export function verticesOf(
  primitive: Primitive,
  node: Node,
  { uvSet, cutoff }: { readonly uvSet: number; readonly cutoff: number | undefined },
  file: ModelFile,
): Vertices | undefined {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  if (count === 0) return undefined;
  const mode = primitive.getMode();
  const order = primitive.getIndices();
  const indices = order ? indicesOf(order, mode, count, file) : listed(inOrder(count), mode);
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
  const colors = colorsOf(attribute('COLOR_0', 3, 4), positions.length / 3, cutoff, file);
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
