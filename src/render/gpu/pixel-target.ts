import type { Frame, PixelBox, Pixels } from '../frame/frame.js';
import { BufferUsage, COLOR_FORMAT, MAP_READ, TextureUsage } from './constants.js';
import type { Backdrop, Surface } from './surface.js';

/** Larger pictures are drawn in tiles, which any device allows and which bound the memory used. */
const TILE_SIZE = 2048;
/** WebGPU copies rows out of a texture at multiples of this. */
const ROW_ALIGNMENT = 256;

const COPY_SHADER = /* wgsl */ `
@group(0) @binding(0) var source: texture_2d<f32>;
@fragment fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return textureLoad(source, vec2u(position.xy), 0);
}
`;

/** Cuts a box into tiles of at most TILE_SIZE. */
export function* tilesOf({ left, top, right, bottom }: PixelBox): Generator<PixelBox> {
  for (let y = top; y < bottom; y += TILE_SIZE)
    for (let x = left; x < right; x += TILE_SIZE)
      yield {
        left: x,
        top: y,
        right: Math.min(x + TILE_SIZE, right),
        bottom: Math.min(y + TILE_SIZE, bottom),
      };
}

/** A backdrop of the pixels that the target already has in a tile. */
function targetAsBackdrop(surface: Surface, { data, width }: Pixels, tile: PixelBox): Backdrop {
  const { pipelines } = surface;
  const size = [tile.right - tile.left, tile.bottom - tile.top];
  return (encoder, view, samples) => {
    const { texture } = surface.borrow(`backdrop ${size.join()}`, () => {
      const usage = TextureUsage.COPY_DST | TextureUsage.TEXTURE_BINDING;
      const texture = pipelines.device.createTexture({ size, format: COLOR_FORMAT, usage });
      return { texture, bytes: 4 * size[0] * size[1], destroy: () => texture.destroy() };
    });
    const rows = data.subarray(4 * (tile.top * width + tile.left), 4 * tile.bottom * width);
    pipelines.device.queue.writeTexture({ texture }, rows, { bytesPerRow: 4 * width }, size);
    pipelines.drawFullScreen(encoder, COPY_SHADER, [texture.createView()], view, { samples });
  };
}

/**
 * Draws a tile and reads it back. Returns a function that copies the tile into the target, so that a failed draw
 * changes nothing.
 */
export async function drawTile(
  surface: Surface,
  frame: Frame,
  target: Pixels,
  tile: PixelBox,
  background: Uint8Array | undefined,
): Promise<() => void> {
  const { device } = surface.pipelines;
  const texture = await surface.draw(frame, tile, background ?? targetAsBackdrop(surface, target, tile));
  const { width, height } = texture;
  const bytesPerRow = Math.ceil((4 * width) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const bytes = bytesPerRow * height;
  const { buffer } = surface.borrow(`read ${bytes}`, () => {
    const buffer = device.createBuffer({ size: bytes, usage: BufferUsage.MAP_READ | BufferUsage.COPY_DST });
    return { buffer, bytes, destroy: () => buffer.destroy() };
  });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(MAP_READ);
  return () => {
    const rows = new Uint8Array(buffer.getMappedRange());
    for (let y = 0; y < height; y++) {
      const row = rows.subarray(y * bytesPerRow, y * bytesPerRow + 4 * width);
      target.data.set(row, 4 * ((tile.top + y) * target.width + tile.left));
    }
    buffer.unmap();
  };
}
