import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  GeometryModel3D,
  MeshGeometry3D,
  Model3DGroup,
  ModelVisual3D,
  OrthographicCamera,
  PhysicalMaterial,
  Viewport3D,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { afterAll } from 'vitest';

export const SIDE = 32;

/** A square that faces the camera and fills the picture. */
export const square = (z = 0, more = {}) =>
  new MeshGeometry3D({
    positions: [-1, -1, z, 1, -1, z, 1, 1, z, -1, 1, z],
    textureCoordinates: '0,1 1,1 1,0 0,0',
    triangleIndices: '0 1 2 0 2 3',
    ...more,
  });

/** A model with a PhysicalMaterial of these properties. */
export const modelOf = (properties, geometry = square(), more = {}) =>
  new GeometryModel3D({ geometry, material: new PhysicalMaterial(properties), ...more });

/** A map whose texels, given as RGBA in one row, have sharp edges. */
export const stripes = (...texels) => ({
  source: { width: texels.length, height: 1, data: Uint8Array.from(texels.flat()) },
  filter: 'Nearest',
  mipmapped: false,
});

const folder = mkdtempSync(join(tmpdir(), 'viewport3d-furnace-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** The path of an environment with the same white light in every direction. `level` is 0 or a power of two. */
export function uniform(level) {
  const path = join(folder, `${level}.hdr`);
  const header = Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n');
  const texel = level ? [128, 128, 128, 129 + Math.log2(level)] : [0, 0, 0, 0];
  if (!existsSync(path)) writeFileSync(path, Buffer.concat([header, Buffer.alloc(32, Buffer.from(texel))]));
  return path;
}

export const viewportOf = (children) =>
  new Viewport3D({
    camera: new OrthographicCamera({ position: '0,0,5', width: 2 }),
    children: [new ModelVisual3D({ content: new Model3DGroup({ children }) })],
  });

/** Draws models and lights, by default in the dark. */
export const draw = (children, options) =>
  render(viewportOf(children), { width: SIDE, height: SIDE, environment: uniform(0), ...options });

/** The byte for grey light, after Khronos PBR Neutral tone mapping and sRGB encoding. */
export function byteOf(light) {
  const lowered = light - (light < 0.08 ? light - 6.25 * light ** 2 : 0.04);
  const mapped = lowered < 0.76 ? lowered : 1 - 0.24 ** 2 / (lowered - 0.52);
  return 255 * (mapped <= 0.0031308 ? 12.92 * mapped : 1.055 * mapped ** (1 / 2.4) - 0.055);
}
