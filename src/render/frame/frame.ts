import { InputError } from '../../diagnostics/index.js';
import type { PixelBox, Pixels, Texture, Wrap } from '../../paint/pixels.js';
import type { Surface } from '../../scene/physical/surface.js';
import type { FrameLighting } from './lighting.js';

export type { PixelBox, Pixels, Surface, Texture, Wrap };

/** A mesh ready to draw. It never changes, so a back end may cache by its identity. */
export interface FrameMesh {
  /** `indices` come in threes, twos or ones. Lines and points are never culled, and are unlit unless they have normals. */
  readonly primitive: 'triangles' | 'lines' | 'points';
  /** x, y, z for each vertex. They may be NaN or infinite, which spoils only their own triangles. */
  readonly positions: Float32Array;
  /** A unit or zero x, y, z for each vertex. Empty for lines, and for points that are unlit. */
  readonly normals: Float32Array;
  /** u, v for each vertex, or empty for all zeros. */
  readonly textureCoordinates: Float32Array;
  /** Another u, v for each vertex, for the maps that ask for ATTRIBUTE_SECOND_COORDINATES. */
  readonly secondTextureCoordinates?: Float32Array;
  /** x, y, z and a sign for each vertex, for normal maps. */
  readonly tangents?: Float32Array;
  /** Premultiplied RGBA bytes for each vertex, which multiply like the paint's tint; or empty. */
  readonly colors: Uint8Array;
  /** Whole primitives, every index in range. */
  readonly indices: Uint32Array;
}

/** A mesh's vertex attributes, with the 4-byte words that each has for a vertex. Back ends upload all of them. */
const VERTEX_ATTRIBUTES = [
  { name: 'positions', words: 3 },
  { name: 'normals', words: 3 },
  { name: 'colors', words: 1 },
  { name: 'textureCoordinates', words: 2 },
  { name: 'secondTextureCoordinates', words: 2 },
  { name: 'tangents', words: 4 },
] as const;

/** The attributes that a mesh has. `attribute` is an ATTRIBUTE_ number from layout.ts. */
export function attributesOf(
  mesh: FrameMesh,
): { attribute: number; words: number; values: Float32Array | Uint8Array }[] {
  return VERTEX_ATTRIBUTES.flatMap(({ name, words }, attribute) => {
    const values = mesh[name];
    return values?.length ? [{ attribute, words, values }] : [];
  });
}

/** The number of indices in one primitive of each kind. */
export const CORNERS = { triangles: 3, lines: 2, points: 1 };

/** The number of triangles, lines or points in a mesh. */
export function primitiveCount(mesh: FrameMesh): number {
  return mesh.indices.length / CORNERS[mesh.primitive];
}

/** The number of a texture's mip levels. Each level halves the texture, down to one texel. */
export function levelCountOf({ mipmapped, width, height }: Texture): number {
  return mipmapped ? 32 - Math.clz32(Math.max(width, height)) : 1;
}

/** The projection with w - z in place of z. Back ends use it because floats are most precise near 0, where it puts distant surfaces. */
export function reverseDepth(projection: Float32Array): Float32Array {
  return projection.map((value, index) => (index % 4 === 2 ? projection[index + 1] - value : value));
}

/**
 * The light that arrives from every direction, blurred for each roughness. It never changes, so a back end may cache
 * by its identity.
 *
 * Of n levels, level i is for the roughness i / (n - 1). It holds the light convolved with the GGX lobe whose alpha is
 * the square of that roughness, seen along the normal. The last level is therefore the irradiance divided by pi, and
 * serves for diffuse light too.
 *
 * A level is an octahedral map of size x size texels, each of four floats: linear red, green and blue, and one unused.
 * The texel in column i and row j has x = 2i / (size - 1) - 1, z = 2j / (size - 1) - 1 and y = 1 - |x| - |z|. Where y
 * is negative, x and z become (1 - |z|) sign(x) and (1 - |x|) sign(z). The outer texels lie exactly on the map's
 * edges, so a bilinear sample never wraps.
 */
export interface PrefilteredEnvironment {
  /** The size of each of 2 to 12 levels. A size is at least 2. */
  readonly sizes: readonly number[];
  /** The levels, one after another. */
  readonly texels: Float32Array;
}

/** The environment that lights a Frame's physically based paints. */
export interface FrameEnvironment {
  readonly map: PrefilteredEnvironment;
  /** Turns a direction in view space into the map's space: nine numbers, row by row, for row vectors. */
  readonly rotation: ArrayLike<number>;
  /** Linear red, green and blue, which multiply the map. */
  readonly color: ArrayLike<number>;
}

/**
 * One viewport at one moment, with WPF's drawing rules already applied. A Frame never changes, and the
 * next Frame shares the arrays that stayed the same. `layout.ts` describes their records.
 */
export interface Frame {
  /**
   * From view space to the picture, for row vectors: x/w and y/w are device pixels, y down, with pixel
   * centres at halves. Only 0 <= z <= w is visible. Depth is z/w, cleared to 1, tested less-or-equal.
   */
  readonly projection: Float32Array;
  /** Nothing is drawn outside this box, which may reach beyond the picture. */
  readonly clip: PixelBox;
  /** Four samples a pixel, or one at its centre. */
  readonly multisampled: boolean;
  /** 'wpf' blends the passes in their order; 'correct' blends each sample's surfaces far to near. */
  readonly transparency: 'wpf' | 'correct';
  /** With 'depth', the target's four bytes for each pixel receive a float instead of a colour. `drawDepth` sets this. */
  readonly output?: 'color' | 'depth';
  /** The summed RGB of the ambient lights, not clamped. */
  readonly ambient: Float32Array;
  /** The ambient light on physically based paints, where that differs from `ambient`. */
  readonly physicalAmbient?: Float32Array;
  readonly lights: Float32Array;
  /** Lighting that `prepareFrame` has still to apply. Back ends do not read it. */
  readonly lighting?: FrameLighting;
  /** Set if WPF's lit paints need more than WPF's vertex light: their light at each pixel, or only their shadows. */
  readonly shading?: 'pixel' | 'shadowedVertex';
  /** The shadow maps that the lights refer to. render/lighting/shadows/layout.ts describes them. */
  readonly shadows?: Float32Array;
  readonly environment?: FrameEnvironment;
  /** Multiplies the light from physically based paints, before tone mapping. Default 1. */
  readonly exposure?: number;
  readonly passes: Int32Array;
  readonly matrices: Float32Array;
  /** One for each of `matrices`. */
  readonly normalMatrices: Float32Array;
  readonly paints: Float32Array;
  readonly maps: Float32Array;
  /** The surface of each paint that has SHADE_PHYSICAL, at that paint's index. Empty if there is no such paint. */
  readonly surfaces: readonly (Surface | undefined)[];
  readonly meshes: readonly FrameMesh[];
  readonly textures: readonly Texture[];
}

/** Whether a Frame has light to work out at each pixel. A back end loads the code for that only then. */
export function shadesPixels(frame: Frame): boolean {
  return frame.surfaces.length > 0 || frame.shading !== undefined;
}

/** A canvas that a back end can draw on directly. */
export interface PresentTarget {
  readonly width: number;
  readonly height: number;
  getContext(kind: 'webgpu'): unknown;
}

/** A back end cannot draw here, or cannot draw this picture. Another back end may be able to. */
export class BackendUnavailableError extends InputError {}

/** Turns Frames into pixels. */
export interface Backend {
  /**
   * Draws onto the pixels already in `target`, or, given a `background` of four premultiplied bytes,
   * onto that colour over the whole target. Calls made before an earlier one ends are queued.
   * An aborted draw may reject early, and leave the target half drawn.
   */
  draw(frame: Frame, target: Pixels, background?: Uint8Array, signal?: AbortSignal): Promise<void>;
  /**
   * Draws over the whole of a canvas, without reading the pixels back. With no Frame, it draws only the background.
   * A back end that draws in main memory has no such method.
   */
  present?(frame: Frame | undefined, canvas: PresentTarget, background: Uint8Array): Promise<void>;
  /** Frees what was kept for a canvas or, with no canvas, for `draw`. The back end can still be used. */
  release?(canvas?: PresentTarget): Promise<void>;
  /** `lost` is fired when presented pictures are gone, as after a driver restart, and need presenting again. */
  addEventListener?(type: 'lost', listener: () => void): void;
}
