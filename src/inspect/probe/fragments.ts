import { Matrix3D, Vector3D } from '../../math/index.js';
import { CORNERS, type FrameMesh } from '../../render/frame/frame.js';
import { PAINT_WIDTH } from '../../render/frame/layout.js';
import { meshOf, NO_NUMBERS } from '../passes.js';
import type { Side } from '../snapshot.js';

/** One triangle, line or point that may reach a pixel. */
export interface Fragment {
  readonly number: number;
  readonly indices: readonly number[];
  /** A mesh that holds only this primitive. */
  readonly mesh: FrameMesh;
  /** The barycentric weights of its corners at the pixel's centre. */
  readonly weights: readonly number[];
  readonly depth: number;
}

function only(mesh: FrameMesh, indices: readonly number[]): FrameMesh {
  const gather = (numbers: Float32Array | Uint8Array, width: number): number[] =>
    indices.flatMap((index) => [...numbers.subarray(width * index, width * (index + 1))]);
  return meshOf({
    primitive: mesh.primitive,
    positions: Float32Array.from(gather(mesh.positions, 3)),
    normals: Float32Array.from(gather(mesh.normals, 3)),
    textureCoordinates: Float32Array.from(gather(mesh.textureCoordinates, 2)),
    secondTextureCoordinates: Float32Array.from(gather(mesh.secondTextureCoordinates ?? NO_NUMBERS, 2)),
    tangents: Float32Array.from(gather(mesh.tangents ?? NO_NUMBERS, 4)),
    colors: Uint8Array.from(gather(mesh.colors, 4)),
  });
}

/** The barycentric weights at the origin, for corners given as homogeneous x, y, z, w. */
function weightsOf(corners: readonly number[][]): number[] {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  if (corners.length === 1) return [1];
  const [dx, dy] = [xs[1] - xs[0], ys[1] - ys[0]];
  const shares =
    corners.length === 3
      ? Vector3D.crossProduct(new Vector3D(...xs), new Vector3D(...ys)).toArray()
      : [xs[1] * dx + ys[1] * dy, -xs[0] * dx - ys[0] * dy];
  const sum = shares.reduce((total, share) => total + share);
  return shares.map((share) => share / sum);
}

/** Cohen-Sutherland outcodes against a square around the origin. They are found in clip space, so they hold behind the camera too. */
function outcodes(positions: Float32Array, m: readonly number[], reach: number): Uint8Array {
  const codes = new Uint8Array(positions.length / 3);
  for (let vertex = 0, at = 0; vertex < codes.length; vertex++, at += 3) {
    const a = positions[at];
    const b = positions[at + 1];
    const c = positions[at + 2];
    const x = a * m[0] + b * m[4] + c * m[8] + m[12];
    const y = a * m[1] + b * m[5] + c * m[9] + m[13];
    const edge = reach * (a * m[3] + b * m[7] + c * m[11] + m[15]);
    codes[vertex] = (x < -edge ? 1 : 0) | (x > edge ? 2 : 0) | (y < -edge ? 4 : 0) | (y > edge ? 8 : 0);
  }
  return codes;
}

/** The primitives of a model whose boxes touch a pixel. `aboutPixel` projects its centre to 0,0. */
export function fragmentsNear({ mesh, matrix, passes }: Side, aboutPixel: Matrix3D): Fragment[] {
  const m = Matrix3D.from(matrix).append(aboutPixel).elements;
  const size = CORNERS[mesh.primitive];
  const strokeWidth = size === 3 ? 0 : Math.max(1, ...passes.map(({ paint }) => paint[PAINT_WIDTH]));
  const codes = outcodes(mesh.positions, m, 0.5 + strokeWidth / 2);
  const fragments: Fragment[] = [];
  for (let at = 0; at < mesh.indices.length; at += size) {
    let beyond = codes[mesh.indices[at]];
    for (let corner = 1; corner < size; corner++) beyond &= codes[mesh.indices[at + corner]];
    if (beyond) continue;
    const indices = [...mesh.indices.subarray(at, at + size)];
    const corners = indices.map((index) => {
      const [x, y, z] = mesh.positions.subarray(3 * index);
      return [0, 1, 2, 3].map((part) => x * m[part] + y * m[4 + part] + z * m[8 + part] + m[12 + part]);
    });
    const weights = weightsOf(corners);
    const [, , z, w] = mixed(corners, weights);
    fragments.push({ number: at / size, indices, mesh: only(mesh, indices), weights, depth: z / w });
  }
  return fragments;
}

/** The weighted sum of some lists of numbers. */
export function mixed(values: readonly (readonly number[])[], weights: readonly number[]): number[] {
  return values[0].map((_, part) => values.reduce((sum, value, i) => sum + weights[i] * value[part], 0));
}
