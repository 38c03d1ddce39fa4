import type { Backend, Frame, Surface } from './frame.js';
import * as layout from './layout.js';

/** A picture of depths, top row first. Each is 1 - z/w at a pixel's centre: nearer is greater, and 0 is empty. */
export interface DepthMap {
  readonly width: number;
  readonly height: number;
  readonly depths: Float32Array;
}

/** Draws the depth of the nearest surface at each pixel. Only the passes that write depth count, without their holes. */
export async function drawDepth(
  backend: Backend,
  frame: Frame,
  width: number,
  height: number,
  signal?: AbortSignal,
): Promise<DepthMap> {
  const depths = new Float32Array(width * height);
  const target = { width, height, data: new Uint8Array(depths.buffer) };
  await backend.draw(depthOnly(frame), target, new Uint8Array(4), signal);
  return { width, height, depths };
}

/** The same geometry without the lighting, textures and multisampling that only colour needs. */
function depthOnly(frame: Frame): Frame {
  const passes = frame.passes.filter(
    (_, word) => frame.passes[word - (word % layout.PASS_SIZE) + layout.PASS_FLAGS] & layout.WRITE_DEPTH,
  );
  const paints = frame.paints.slice();
  const masks: Surface[] = [];
  for (let index = 0, at = 0; at < paints.length; index++, at += layout.PAINT_SIZE) {
    const surface = frame.surfaces[index];
    if (surface?.alphaMode === 'Mask' && paints[at + layout.PAINT_SHADING] === layout.SHADE_PHYSICAL) {
      masks[index] = { ...surface, isUnlit: true };
      continue;
    }
    paints[at + layout.PAINT_SHADING] = layout.SHADE_UNLIT;
    paints[at + layout.PAINT_MAP_COUNT] = 0;
  }
  return {
    ...frame,
    output: 'depth',
    multisampled: false,
    transparency: 'wpf',
    passes,
    paints,
    surfaces: masks,
    textures: masks.length > 0 ? frame.textures : [],
  };
}
