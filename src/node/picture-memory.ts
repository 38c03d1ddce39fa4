// Estimates the peak memory of drawing a display list, so that too large a picture is refused before it is begun.
import { checkMemory } from '../diagnostics/limits.js';
import { getOrInsert } from '../math/groups.js';
import type { DisplayList, Step, ViewportTexture } from '../paint/painter/display-list.js';
import { BAND_PIXELS, isBanded } from '../paint/painter/bands.js';
import { areaOf } from '../paint/painter/pixel-box.js';
import { type Frame, primitiveCount, type Texture } from '../render/frame/frame.js';
import { MATRIX_SIZE } from '../render/frame/layout.js';
import { BYTES_PER_MODEL, meshBytes } from '../scene/scene-size.js';

/** A pixel of the picture takes four bytes, and some more while it is encoded. */
const BYTES_PER_PIXEL = 6;
/** A canvas, the copy of its pixels, and the copy that the canvas draws a gradient or a tile from. */
const BYTES_PER_CANVAS_PIXEL = 12;
/** The backdrop of glass is drawn, and copied into the back end with its mip levels. */
const BYTES_PER_BACKDROP_PIXEL = 14;
/** A texel is held here, and in the back end with its mip levels. */
const BYTES_PER_TEXEL = 9.4;
const BYTES_PER_BACKEND_TEXEL = 5.4;

/** What a picture holds from its start to its end. A shared texture counts once. */
class HeldMemory {
  readonly frames: Frame[] = [];
  private readonly counted = new Set<Texture>();
  bytes = 0;

  /** Adds what these steps hold, and returns the most memory that any one of them takes while it is drawn. */
  addSteps(steps: readonly Step[]): number {
    return steps.reduce((most, step) => Math.max(most, this.addStep(step)), 0);
  }

  private addStep(step: Step): number {
    const pixels = isBanded(step) ? BAND_PIXELS : areaOf(step.box);
    if (step.kind === 'layer')
      return (
        (step.mask ? 8 : 4) * pixels + Math.max(this.addSteps(step.steps), this.addSteps(step.mask ?? []))
      );
    if (step.kind === 'canvas')
      return BYTES_PER_CANVAS_PIXEL * pixels + this.addSteps(step.tile?.steps ?? []);
    return step.kind === 'viewport' ? this.addFrame(step.content as Frame, pixels) : 0;
  }

  private addFrame(frame: Frame, pixels: number): number {
    this.frames.push(frame);
    this.bytes += (BYTES_PER_MODEL * frame.matrices.length) / MATRIX_SIZE;
    // A physical map is the image's own array, which loading has counted.
    const maps = new Set(
      frame.surfaces.flatMap((surface) => surface?.maps.map(({ texture }) => texture) ?? []),
    );
    let most = frame.surfaces.some((surface) => surface?.transmission)
      ? BYTES_PER_BACKDROP_PIXEL * pixels
      : 0;
    for (const texture of frame.textures.filter((each) => !each.levels && this.isNew(each))) {
      const { displayList } = texture as Partial<ViewportTexture>;
      const { width, height } = displayList ?? texture;
      this.bytes += width * height * (maps.has(texture) ? BYTES_PER_BACKEND_TEXEL : BYTES_PER_TEXEL);
      most = Math.max(most, this.addSteps(displayList?.steps ?? []));
    }
    return most;
  }

  private isNew(texture: Texture): boolean {
    return !this.counted.has(texture) && Boolean(this.counted.add(texture));
  }
}

const bytesOfMeshLists = new WeakMap<Frame['meshes'], number>();

/** The memory of these Frames' meshes. The Frames of a film share one list, which is then added up once. */
function bytesOfMeshes(frames: readonly Frame[]): number {
  const meshes =
    frames.length === 1 ? frames[0].meshes : [...new Set(frames.flatMap((frame) => frame.meshes))];
  return getOrInsert(bytesOfMeshLists, meshes, () =>
    meshes.reduce((sum, mesh) => sum + meshBytes(mesh.positions.length / 3, primitiveCount(mesh)), 0),
  );
}

/** The memory of the levels of large images that these Frames need. */
async function largeImageBytes(frames: readonly Frame[]): Promise<number> {
  const finest = new Map<Texture, number>();
  for (const frame of frames) {
    if (!frame.textures.some(({ levels }) => levels)) continue;
    const needed = (await import('../render/frame/texture-levels.js')).neededLevels(frame);
    for (const [i, texture] of frame.textures.entries())
      finest.set(texture, Math.min(needed[i], finest.get(texture) ?? Infinity));
  }
  return [...finest].reduce(
    (sum, [{ levels }, level]) => sum + (BYTES_PER_TEXEL * (levels?.texels ?? 0)) / 4 ** level,
    0,
  );
}

/** Throws unless the picture and its scene together fit the limit on memory. Returns the picture's own share. */
export async function checkPictureMemory(list: DisplayList): Promise<number> {
  const held = new HeldMemory();
  const temporary = held.addSteps(list.steps);
  const own = BYTES_PER_PIXEL * list.width * list.height + list.patternBytes + temporary + held.bytes;
  const bytes = own + bytesOfMeshes(held.frames) + (await largeImageBytes(held.frames));
  checkMemory(list.limits, bytes, `a picture of ${list.width}x${list.height} pixels`);
  return bytes;
}
