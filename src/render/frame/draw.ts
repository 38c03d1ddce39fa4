// Joins the 2D painter to a back end: playback draws all that is 2D, and the back end draws each viewport's Frame.
import { type DisplayList, splitBackground, type ViewportTexture } from '../../paint/painter/display-list.js';
import type { ViewportRequest } from '../../paint/painter/playback.js';
import { createPixels, type Pixels, type Texture } from '../../paint/pixels.js';
import type { Beneath } from '../physical/backdrop.js';
import type { Backend, Frame } from './frame.js';
import { movedProjection } from './projection.js';

/** Overwrites every pixel of `target`, which has the list's size, with premultiplied RGBA. */
export async function drawDisplayList(
  list: DisplayList,
  backend: Backend,
  target: Pixels,
  signal?: AbortSignal,
): Promise<void> {
  const sole = soleFrameOf(list);
  if (sole?.frame) {
    const { width, height, data } = target;
    const layer = { left: 0, top: 0, width, height, data };
    return drawViewport({ content: sole.frame, target: layer, background: sole.background }, backend, signal);
  }
  // Only a picture with 2D content needs the code that draws it.
  const { play } = await import('../../paint/painter/playback.js');
  await play(list, target, (request) => drawViewport(request, backend, signal), signal);
}

/** Draws one viewport that playback has paused at. */
export async function drawViewport(
  { content, target, background }: ViewportRequest,
  backend: Backend,
  signal?: AbortSignal,
): Promise<void> {
  const placed = relativeTo(content as Frame, target.left, target.top);
  const { width, height, data } = target;
  const frame = await prepareFrame(placed, backend, signal, { width, height, data, background });
  await backend.draw(frame, target, background, signal);
  signal?.throwIfAborted();
}

/** The parts of a picture that is a plain background with at most one viewport on it. Undefined for other pictures. */
export function soleFrameOf(
  list: DisplayList,
): { frame: Frame | undefined; background: Uint8Array } | undefined {
  const { background, viewport, rest } = splitBackground(list);
  return rest.length === 0 ? { frame: viewport?.content as Frame | undefined, background } : undefined;
}

/**
 * Does the asynchronous work that a captured Frame needs before a back end can draw it. Without `beneath`, glass is
 * drawn as if nothing passed through it.
 */
export async function prepareFrame(
  captured: Frame,
  backend: Backend,
  signal?: AbortSignal,
  beneath?: Beneath,
): Promise<Frame> {
  let frame = captured;
  if (frame.textures.some(({ levels }) => levels))
    frame = await (await import('./texture-levels.js')).withNeededLevels(frame, signal);
  frame = await renderTextures(frame, backend, signal);
  if (frame.lighting) {
    const { applyLighting } = await import('../lighting/apply-lighting.js');
    frame = await applyLighting(frame, frame.lighting, backend, signal);
  }
  if (!beneath || !frame.surfaces.some((surface) => surface?.transmission)) return frame;
  const { withBackdrop } = await import('../physical/backdrop.js');
  return withBackdrop(frame, backend, beneath, signal);
}

const showsViewport = (texture: Texture): texture is ViewportTexture => 'displayList' in texture;
const renderedTextures = new WeakMap<ViewportTexture, Texture>();

/**
 * Render to texture. Draws the viewports that the Frame's brushes show, and returns a new Frame that has the
 * results as textures. Capture cannot do this itself, because back ends draw asynchronously.
 */
async function renderTextures(frame: Frame, backend: Backend, signal?: AbortSignal): Promise<Frame> {
  if (!frame.textures.some(showsViewport)) return frame;
  const textures: Texture[] = [];
  for (const texture of frame.textures)
    textures.push(showsViewport(texture) ? await renderTexture(texture, backend, signal) : texture);
  return { ...frame, textures };
}

async function renderTexture(
  source: ViewportTexture,
  backend: Backend,
  signal?: AbortSignal,
): Promise<Texture> {
  let texture = renderedTextures.get(source);
  if (!texture) {
    const { displayList, ...sampling } = source;
    texture = { ...sampling, ...createPixels(displayList) };
    await drawDisplayList(displayList, backend, texture, signal);
    renderedTextures.set(source, texture);
  }
  return texture;
}

/** The same Frame, for a target whose top left corner is at that pixel of the picture. */
function relativeTo(frame: Frame, x: number, y: number): Frame {
  if (x === 0 && y === 0) return frame;
  const { left, top, right, bottom } = frame.clip;
  const clip = { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
  return { ...frame, projection: movedProjection(frame.projection, 1, -x, -y), clip };
}
