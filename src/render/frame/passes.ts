// A Frame's passes as objects, for code that takes a Frame apart or builds a Frame by hand.
import { indexIn } from '../../math/groups.js';
import type { Frame, FrameMesh, Surface } from './frame.js';
import * as layout from './layout.js';
import { mapsOf, packMaps, type TextureMap } from './maps.js';
import { normalMatricesOf } from './normal-matrix.js';
import { derivedFlags } from './opacity.js';

/** One pass of a Frame, with its records in place of their numbers. */
export interface Pass {
  readonly mesh: FrameMesh;
  readonly matrix: Float32Array;
  readonly paint: Float32Array;
  readonly maps?: readonly TextureMap[];
  readonly surface?: Surface;
  readonly flags: number;
}

/** A Frame's view and lights, without what it draws. */
export type FrameView = Omit<
  Frame,
  'passes' | 'matrices' | 'normalMatrices' | 'paints' | 'maps' | 'surfaces' | 'meshes' | 'textures'
>;

/** Record number `index` of an array of records, as a view. */
export function recordAt(records: Float32Array, size: number, index: number): Float32Array {
  return records.subarray(size * index, size * (index + 1));
}

/** Pass number `index` of a Frame. */
export function passOf(frame: Frame, index: number): Pass {
  const { passes, meshes, matrices, paints } = frame;
  const at = layout.PASS_SIZE * index;
  const paint = passes[at + layout.PASS_PAINT];
  return {
    mesh: meshes[passes[at + layout.PASS_MESH]],
    matrix: recordAt(matrices, layout.MATRIX_SIZE, passes[at + layout.PASS_MATRIX]),
    paint: recordAt(paints, layout.PAINT_SIZE, paint),
    maps: mapsOf(frame, layout.PAINT_SIZE * paint),
    surface: frame.surfaces[paint],
    flags: passes[at + layout.PASS_FLAGS],
  };
}

const NO_MAPS: Pick<Frame, 'maps' | 'textures'> = { maps: new Float32Array(0), textures: [] };

/** True if nothing shows through the pass anywhere. */
export function isOpaque({ flags, mesh, paint, maps = [] }: Pass): boolean {
  // Packing the maps changes the paint and so needs a copy. Most passes have no maps, and `check` asks about each one.
  const hasMaps = maps.length > 0 || paint[layout.PAINT_MAP_COUNT] > 0;
  const paints = hasMaps ? paint.slice() : paint;
  const packed = hasMaps ? packMaps(paints, [[0, maps]]) : NO_MAPS;
  const derived = derivedFlags(flags, mesh, { paints, maps: packed.maps, textures: packed.textures }, 0);
  return (derived & layout.OPAQUE) !== 0;
}

/**
 * The flags that select one side of a mesh. Mirroring never turns a model inside out, so a mirroring model matrix
 * and a mirroring projection each swap the winding that counts as the front.
 */
export function sideFlags(isBack: boolean, modelMirrors: boolean, projectionMirrors: boolean): number {
  const isClockwise = (isBack !== modelMirrors) !== projectionMirrors;
  return (isBack ? layout.NEGATE_NORMALS : 0) | (isClockwise ? layout.KEEP_CLOCKWISE : 0);
}

/** A Frame of these passes, with the view and lights of `base`. */
export function frameOf(base: FrameView, list: readonly Pass[]): Frame {
  const meshes = new Map<FrameMesh, number>();
  const passes = new Int32Array(layout.PASS_SIZE * list.length);
  const matrices = new Float32Array(layout.MATRIX_SIZE * list.length);
  const paints = new Float32Array(layout.PAINT_SIZE * list.length);
  for (let index = 0; index < list.length; index++) {
    const { mesh, matrix, paint, flags } = list[index];
    const at = layout.PASS_SIZE * index;
    passes[at + layout.PASS_MESH] = indexIn(meshes, mesh);
    passes[at + layout.PASS_MATRIX] = passes[at + layout.PASS_PAINT] = index;
    passes[at + layout.PASS_FLAGS] = flags;
    matrices.set(matrix, layout.MATRIX_SIZE * index);
    paints.set(paint, layout.PAINT_SIZE * index);
  }
  return {
    ...base,
    passes,
    matrices,
    normalMatrices: normalMatricesOf(matrices),
    paints,
    surfaces: list.some(({ surface }) => surface) ? list.map(({ surface }) => surface) : [],
    meshes: [...meshes.keys()],
    ...packMaps(
      paints,
      list.map(({ maps = [] }, index) => [index, maps]),
    ),
  };
}
