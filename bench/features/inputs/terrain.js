// Runs in pages too.
import { seededRandom, times } from '../../support/random.js';

/** Seeded hills over -1..1 in x and y, facing +z, of about so many triangles. */
export function terrain(triangles, seed = 7) {
  const random = seededRandom(seed);
  const waves = times(4, (i) => [4 * 2 ** i * random(), 4 * 2 ** i * random(), 6 * random(), 0.08 / 2 ** i]);
  const cells = Math.max(1, Math.round(Math.sqrt(triangles / 2)));
  const stride = cells + 1;
  const [positions, normals, uvs] = [3, 3, 2].map((width) => new Float32Array(width * stride ** 2));
  const indices = new Uint32Array(6 * cells ** 2);
  for (let vertex = 0; vertex < stride ** 2; vertex++) {
    const [column, row] = [vertex % stride, Math.floor(vertex / stride)];
    const [x, y] = [(2 * column) / cells - 1, (2 * row) / cells - 1];
    let [z, slopeX, slopeY] = [0, 0, 0];
    for (const [alongX, alongY, phase, height] of waves) {
      const angle = alongX * x + alongY * y + phase;
      z += height * Math.sin(angle);
      slopeX += height * alongX * Math.cos(angle);
      slopeY += height * alongY * Math.cos(angle);
    }
    const length = Math.hypot(slopeX, slopeY, 1);
    positions.set([x, y, z], 3 * vertex);
    normals.set([-slopeX / length, -slopeY / length, 1 / length], 3 * vertex);
    uvs.set([column / cells, 1 - row / cells], 2 * vertex);
    if (row === cells || column === cells) continue;
    const above = vertex + stride;
    indices.set([vertex, vertex + 1, above + 1, vertex, above + 1, above], 6 * (row * cells + column));
  }
  return { positions, normals, uvs, indices };
}

/** Opaque pixels like a photograph's: smooth shades with some grain. */
export function photograph({ width, height }, seed = 7) {
  const random = seededRandom(seed);
  const shades = times(4096, (i) => 120 + 110 * Math.sin((i * Math.PI) / 256));
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const grain = 8 * random();
      data[at] = shades[(x + y) & 4095] + grain;
      data[at + 1] = shades[(2 * x) & 4095] + grain;
      data[at + 2] = shades[(3 * y) & 4095] + grain;
    }
  }
  return { width, height, data };
}

/** The 16:9 picture with about so many pixels, and even sides. */
export function sizeOf(pixels) {
  const height = 2 * Math.round(Math.sqrt((pixels * 9) / 16) / 2);
  return { width: 2 * Math.round((height * 8) / 9), height };
}
