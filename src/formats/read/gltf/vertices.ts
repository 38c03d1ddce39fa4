import { type Accessor, MathUtils, type Primitive, type PrimitiveTarget } from '@gltf-transform/core';
import type { Pose, RestMesh } from '../../../mesh/skinning.js';
import { compact, gather, inOrder } from '../../../mesh/vertex-arrays.js';
import type { ModelFile } from '../model-file.js';

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP] = [0, 1, 2, 3, 4, 5];
const NONE = new Float32Array(0);

/** An accessor's values: all of its items, or those numbered in `picks`. The result may be the accessor's own array. */
export function floatsOf(accessor: Accessor | null, picks?: ArrayLike<number>): Float32Array {
  const array = accessor?.getArray() as ArrayLike<number> | null | undefined;
  if (!accessor || !array) return NONE;
  if (!picks && array instanceof Float32Array) return array;
  const numbers = new Float32Array(picks ? gather(array, accessor.getElementSize(), picks) : array);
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

/** Whether a primitive is made of triangles. */
export function isSurface(primitive: Primitive): boolean {
  return primitive.getMode() >= TRIANGLES;
}

/** The vertices that a primitive draws. */
export class PrimitiveVertices {
  readonly kind: 'points' | 'lines' | 'triangles';
  /** Whole lines or triangles. Points are drawn in order. */
  readonly indices: Uint32Array;
  readonly count: number;
  /** The number of vertices in the file's lists. */
  private readonly listed: number;
  /** Which of the file's vertices these are, unless they are all of them. */
  private readonly picks: ArrayLike<number> | undefined;

  /** With `isFlat`, no triangles share a vertex, so that each is lit by its own normal. */
  constructor(
    private readonly primitive: Primitive,
    isFlat: boolean,
    private readonly file: ModelFile,
  ) {
    const mode = primitive.getMode();
    const order = primitive.getIndices();
    const count = (this.listed = primitive.getAttribute('POSITION')?.getCount() ?? 0);
    let indices = order && count > 0 ? indicesOf(order, mode, count, file) : listed(inOrder(count), mode);
    this.kind = mode === POINTS ? 'points' : mode < TRIANGLES ? 'lines' : 'triangles';
    if (this.kind === 'triangles') indices = indices.subarray(0, indices.length - (indices.length % 3));
    // Many small primitives may share one long list of vertices.
    if (mode !== POINTS && !isFlat) this.picks = indices.length < count ? compact(indices) : undefined;
    else if (order || mode !== POINTS) [this.picks, indices] = [indices, inOrder(indices.length)];
    this.indices = indices;
    this.count = this.picks?.length ?? count;
  }

  /** An attribute of the primitive or of one of its morph targets, with one of these numbers of components. */
  attribute(
    name: string,
    widths: readonly number[],
    owner: Primitive | PrimitiveTarget = this.primitive,
  ): Float32Array {
    const accessor = owner.getAttribute(name);
    if (accessor && (accessor.getCount() !== this.listed || !widths.includes(accessor.getElementSize()))) {
      const kind = owner === this.primitive ? 'primitive' : 'morph target';
      throw this.file.error(`a ${kind}'s ${name} does not match its ${this.listed} vertices`);
    }
    return floatsOf(accessor, this.picks);
  }

  /** The positions, normals and tangents of the primitive or of one of its morph targets. */
  pose(owner: Primitive | PrimitiveTarget = this.primitive): Pose {
    // glTF says that tangents without normals are ignored.
    const hasNormals = this.primitive.getAttribute('NORMAL') !== null;
    return {
      positions: this.attribute('POSITION', [3], owner),
      normals: this.attribute('NORMAL', [3], owner),
      tangents: hasNormals ? this.attribute('TANGENT', [owner === this.primitive ? 4 : 3], owner) : NONE,
    };
  }

  /** The colours with alpha first, as a geometry holds them. */
  colors(keepsAlpha: boolean): Float64Array {
    const given = this.attribute('COLOR_0', [3, 4]);
    const width = given.length / this.count;
    const colors = new Float64Array(width && 4 * this.count);
    for (let at = 0, from = 0; at < colors.length; at += 4, from += width) {
      colors[at] = width === 4 && keepsAlpha ? given[from + 3] : 1;
      for (let part = 0; part < 3; part++) colors[at + 1 + part] = given[from + part];
    }
    return colors;
  }

  /** All that deformation needs. `jointCount` is 0 if there is no skin. */
  restMesh(jointCount: number): RestMesh {
    const sets: number[] = [];
    while (jointCount > 0 && this.primitive.getAttribute(`JOINTS_${sets.length}`)) sets.push(sets.length);
    const influences = 4 * sets.length;
    const joints = new Uint16Array(influences * this.count);
    const jointWeights = new Float32Array(joints.length);
    for (const set of sets) {
      const [numbers, weights] = ['JOINTS', 'WEIGHTS'].map((name) => this.attribute(`${name}_${set}`, [4]));
      if (weights.length === 0) throw this.file.error(`a primitive has JOINTS_${set} but no WEIGHTS_${set}`);
      for (let from = 0; from < numbers.length; from++) {
        // Exporters leave any number beside a weight of 0.
        if (!(weights[from] > 0 && weights[from] < Infinity)) continue;
        if (!(numbers[from] >= 0 && numbers[from] < jointCount))
          throw this.file.error(
            `there is no joint ${numbers[from]}: the skin has ${jointCount}, counted from 0`,
          );
        const at = (from >> 2) * influences + 4 * set + (from & 3);
        joints[at] = numbers[from];
        jointWeights[at] = weights[from];
      }
    }
    normalizeWeights(jointWeights, influences);
    const targets = this.primitive.listTargets().map((target) => this.pose(target));
    return { ...this.pose(), targets, joints, jointWeights };
  }
}

/** Makes each vertex's weights add up to 1. A vertex with no weight follows the first joint. */
function normalizeWeights(weights: Float32Array, influences: number): void {
  for (let start = 0; start < weights.length; start += influences) {
    let sum = 0;
    for (let at = start; at < start + influences; at++) sum += weights[at];
    if (sum === 0) weights[start] = sum = 1;
    for (let at = start; at < start + influences; at++) weights[at] /= sum;
  }
}
