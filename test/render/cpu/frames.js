// Frames built by hand, so that the back end is tested apart from the scene's classes.
import fc from 'fast-check';
import { cpuBackend } from '../../../src/node/cpu-backend.js';
import * as layout from '../../../src/render/frame/layout.js';
import { packMaps } from '../../../src/render/frame/maps.js';
import { normalMatricesOf } from '../../../src/render/frame/normal-matrix.js';

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** A camera at the origin that looks down -z, with no far plane unless one is given. */
export function perspective(width, height, { focal = height, near = 0.1, far = Infinity } = {}) {
  const depth = far === Infinity ? -1 : far / (near - far);
  return [focal, 0, 0, 0, 0, -focal, 0, 0, -width / 2, -height / 2, depth, -1, 0, 0, near * depth, 0];
}

export function mesh(
  positions,
  { primitive = 'triangles', indices, normals, coordinates = [], colors = [] } = {},
) {
  return {
    primitive,
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals ?? positions.map(() => 0)),
    textureCoordinates: Float32Array.from(coordinates),
    colors: Uint8Array.from(colors),
    indices: Uint32Array.from(indices ?? Array(positions.length / 3).keys()),
  };
}

/** A clockwise rectangle in pixels. `z` is its depth, or that of its left and right sides. */
export function rectangle(left, top, right, bottom, z = 0.5, options = {}) {
  const [zLeft, zRight] = Array.isArray(z) ? z : [z, z];
  return mesh([left, top, zLeft, right, top, zRight, right, bottom, zRight, left, bottom, zLeft], {
    indices: [0, 1, 2, 0, 2, 3],
    coordinates: [0, 0, 1, 0, 1, 1, 0, 1],
    ...options,
  });
}

export function texture(width, height, bytes, { wrap = 'clamp', mipmapped = false, filter } = {}) {
  return { width, height, data: Uint8Array.from(bytes), wrapU: wrap, wrapV: wrap, mipmapped, filter };
}

function paintOf(pass) {
  const paint = new Float32Array(layout.PAINT_SIZE);
  paint.set(pass.color ?? [1, 1, 1, 1], layout.PAINT_COLOR);
  paint.set(pass.ambient ?? [1, 1, 1], layout.PAINT_AMBIENT);
  paint.set(pass.tint ?? [1, 1, 1, 1], layout.PAINT_TINT);
  if (pass.shading === layout.SHADE_SPECULAR) paint[layout.PAINT_SPECULAR_POWER] = pass.power ?? 1;
  paint[layout.PAINT_SHADING] = pass.shading ?? layout.SHADE_UNLIT;
  paint[layout.PAINT_WIDTH] = pass.width ?? 1;
  return [...paint];
}

/** By default positions are pixels and depth, and passes are unlit, clockwise and write depth. */
export function frameOf(passes, options = {}) {
  const meshes = [...new Set(passes.map((pass) => pass.mesh))];
  const paints = Float32Array.from(passes.flatMap(paintOf));
  const mapsOf = ({ maps = [], texture, mapping, cut }) =>
    texture ? [{ texture, transform: mapping, cut }, ...maps] : maps;
  const matrices = [...new Set(passes.map((pass) => pass.matrix ?? IDENTITY))];
  const { projection = IDENTITY, ambient = [0, 0, 0], lights = [], ...rest } = options;
  return {
    projection: Float32Array.from(projection),
    clip: { left: 0, top: 0, right: 16384, bottom: 16384 },
    multisampled: false,
    transparency: 'wpf',
    ambient: Float32Array.from(ambient),
    lights: Float32Array.from(lights),
    passes: Int32Array.from(
      passes.flatMap((pass, index) => [
        meshes.indexOf(pass.mesh),
        matrices.indexOf(pass.matrix ?? IDENTITY),
        index,
        pass.flags ?? layout.KEEP_CLOCKWISE | layout.WRITE_DEPTH,
      ]),
    ),
    matrices: Float32Array.from(matrices.flat()),
    normalMatrices: normalMatricesOf(Float32Array.from(matrices.flat())),
    paints,
    surfaces: [],
    meshes,
    ...packMaps(
      paints,
      passes.map((pass, index) => [index, mapsOf(pass)]),
    ),
    ...rest,
  };
}

export function blank(width, height) {
  const data = new Uint8Array(width * height * 4);
  return {
    width,
    height,
    data,
    at: (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)],
  };
}

export async function draw(
  frame,
  width,
  height,
  { background = [0, 0, 0, 0], backend = cpuBackend(1) } = {},
) {
  const picture = blank(width, height);
  await backend.draw(frame, picture, Uint8Array.from(background));
  return picture;
}

/** The different colours in a picture, as sorted "r,g,b,a". */
export function colorsIn({ data }) {
  const words = new Set(new Uint32Array(data.buffer));
  return [...words].map((word) => String(new Uint8Array(Uint32Array.of(word).buffer))).sort();
}

export function worstDifference(first, second) {
  let worst = 0;
  for (let index = 0; index < first.data.length; index++) {
    worst = Math.max(worst, Math.abs(first.data[index] - second.data[index]));
  }
  return worst;
}

/** Random triangles of about `size`, around a point 2 in front of a perspective camera. */
export function scatter(seed, count, size, options) {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: -1e6, max: 1e6 })), { seed, numRuns: count * 12 });
  const positions = Array.from({ length: count * 9 }, (_, index) => {
    const centre = numbers[count * 9 + Math.floor(index / 9) * 3 + (index % 3)];
    return (centre + numbers[index] * size) / 1e6 - (index % 3 === 2 ? 2 : 0);
  });
  return mesh(positions, options);
}
