import { indexIn } from '../../math/groups.js';
import type { Frame, Texture } from './frame.js';
import * as layout from './layout.js';

/** A map's record as an object. layout.ts describes the fields. */
export interface TextureMap {
  readonly texture: Texture;
  /** Default: the identity. */
  readonly transform?: ArrayLike<number>;
  /** Default: no cut. */
  readonly cut?: ArrayLike<number>;
  /** Default: ATTRIBUTE_COORDINATES. */
  readonly attribute?: number;
}

const IDENTITY = [1, 0, 0, 1, 0, 0];
const NO_CUT = [-Infinity, -Infinity, Infinity, Infinity];
const NO_MAPS: readonly TextureMap[] = [];

/** The maps of the paint whose record starts at `frame.paints[at]`. */
export function mapsOf({ paints, maps, textures }: Frame, at: number): readonly TextureMap[] {
  const length = paints[at + layout.PAINT_MAP_COUNT];
  if (length === 0) return NO_MAPS;
  return Array.from({ length }, (_, index) => {
    const map = layout.MAP_SIZE * (paints[at + layout.PAINT_FIRST_MAP] + index);
    return {
      texture: textures[maps[map + layout.MAP_TEXTURE]],
      transform: maps.subarray(map + layout.MAP_TRANSFORM, map + layout.MAP_TRANSFORM + 6),
      cut: maps.subarray(map + layout.MAP_CUT, map + layout.MAP_CUT + 4),
      attribute: maps[map + layout.MAP_ATTRIBUTE],
    };
  });
}

/** Makes a Frame's maps and textures from lists of maps by paint index, and points the records in `paints` to them. */
export function packMaps(
  paints: Float32Array,
  lists: readonly (readonly [paint: number, maps: readonly TextureMap[]])[],
): Pick<Frame, 'maps' | 'textures'> {
  const records = new Float32Array(layout.MAP_SIZE * lists.reduce((sum, [, maps]) => sum + maps.length, 0));
  const indices = new Map<Texture, number>();
  let count = 0;
  for (const [paint, maps] of lists) {
    if (maps.length > layout.MAX_MAPS)
      throw new RangeError(`A paint has ${maps.length} maps, and the limit is ${layout.MAX_MAPS}.`);
    paints[layout.PAINT_SIZE * paint + layout.PAINT_FIRST_MAP] = maps.length > 0 ? count : 0;
    paints[layout.PAINT_SIZE * paint + layout.PAINT_MAP_COUNT] = maps.length;
    for (const {
      texture,
      transform = IDENTITY,
      cut = NO_CUT,
      attribute = layout.ATTRIBUTE_COORDINATES,
    } of maps) {
      const at = layout.MAP_SIZE * count++;
      records.set(transform, at + layout.MAP_TRANSFORM);
      records.set(cut, at + layout.MAP_CUT);
      records[at + layout.MAP_TEXTURE] = indexIn(indices, texture);
      records[at + layout.MAP_ATTRIBUTE] = attribute;
    }
  }
  return { maps: records, textures: [...indices.keys()] };
}
