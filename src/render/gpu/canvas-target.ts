import type { Frame } from '../frame/frame.js';
import type { Connection } from './connection.js';
import { clearTo } from './surface.js';
import { checkTextureSize } from './unavailable.js';

/**
 * Additive passes can leave colour above alpha, which a canvas does not allow. Raising alpha to the brightest
 * channel keeps the glow.
 */
const SHOW_SHADER = /* wgsl */ `
@group(0) @binding(0) var picture: texture_2d<f32>;
@fragment fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let color = textureLoad(picture, vec2u(position.xy), 0);
  return vec4f(color.rgb, max(max(color.r, color.g), max(color.b, color.a)));
}
`;

/** Draws a frame, or else only the background, over the whole of a canvas. */
export async function drawOnCanvas(
  connection: Connection,
  frame: Frame | undefined,
  context: GPUCanvasContext,
  background: Uint8Array,
): Promise<void> {
  const { device } = connection;
  const { width, height } = context.canvas;
  if (width === 0 || height === 0) return;
  checkTextureSize(device, 'the canvas', width, height);
  if (!frame) connection.release(context);
  const surface = connection.surfaceFor(context);
  const picture =
    frame && (await surface.draw(frame, { left: 0, top: 0, right: width, bottom: height }, background));
  const view = context.getCurrentTexture().createView();
  const encoder = device.createCommandEncoder();
  if (picture) surface.pipelines.drawFullScreen(encoder, SHOW_SHADER, [picture.createView()], view);
  else
    encoder.beginRenderPass({ colorAttachments: [{ view, storeOp: 'store', ...clearTo(background) }] }).end();
  device.queue.submit([encoder.finish()]);
}
