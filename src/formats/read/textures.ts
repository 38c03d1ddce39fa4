// Images made from a file's textures, for what WPF's brushes cannot do: clamping, and alpha from a second image.
import type { Bitmap } from '../../paint/brushes/index.js';
import { Matrix, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { hasFullAlpha } from '../../render/frame/opacity.js';
import type { TextureSpec } from '../material-spec.js';
import type { ModelFile } from './model-file.js';

/** The longest side to which padding may grow an image. */
const MAX_PADDED_SIDE = 4096;

/** The sampling that most formats assume. */
export const REPEATED = { mapping: Matrix.identity, wrapU: 'repeat', wrapV: 'repeat' } as const;

/** The box around 0,0 and all these texture coordinates. */
export function uvBoundsOf(lists: readonly Float64Array[]): Rect {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const uvs of lists) {
    for (let at = 0; at < uvs.length; at += 2) {
      if (uvs[at] < left) left = uvs[at];
      if (uvs[at] > right) right = uvs[at];
      if (uvs[at + 1] < top) top = uvs[at + 1];
      if (uvs[at + 1] > bottom) bottom = uvs[at + 1];
    }
  }
  return Rect.fromEdges(left, top, right, bottom);
}

/** Pads a clamped texture with copies of its edge texels, as far as the texture coordinates reach. */
export function withPadding(
  texture: TextureSpec,
  uvBounds: () => Rect,
  file: Pick<ModelFile, 'imageOf'>,
): TextureSpec {
  const { image, mapping, wrapU, wrapV } = texture;
  if (wrapU !== 'clamp' && wrapV !== 'clamp') return texture;
  const bitmap = image.bitmap as Bitmap;
  const { width, height, filter } = bitmap;
  const reach = mapping.transformBounds(uvBounds());
  const margin = (overhang: number, side: number): number =>
    clamp(Math.ceil(overhang * side - 0.5), 0, Math.max(MAX_PADDED_SIDE - side, 0) >> 1) || 0;
  const [left, right] =
    wrapU === 'clamp' ? [margin(-reach.x, width), margin(reach.right - 1, width)] : [0, 0];
  const [top, bottom] =
    wrapV === 'clamp' ? [margin(-reach.y, height), margin(reach.bottom - 1, height)] : [0, 0];
  const [wide, high] = [left + width + right, top + height + bottom];
  if (wide === width && high === height) return texture;
  const source = new Uint32Array(new Uint8Array(bitmap.data).buffer);
  const pixels = new Uint32Array(wide * high);
  for (let y = 0, at = 0; y < high; y++, at += wide) {
    const start = clamp(y - top, 0, height - 1) * width;
    pixels.fill(source[start], at, at + left);
    pixels.set(source.subarray(start, start + width), at + left);
    pixels.fill(source[start + width - 1], at + left + width, at + wide);
  }
  const padded = {
    image: file.imageOf({ width: wide, height: high, data: new Uint8Array(pixels.buffer), filter }),
    mapping: mapping
      .scale(width, height)
      .translate(left, top)
      .scale(1 / wide, 1 / high),
  };
  return { ...texture, padded };
}

/** A copy of an image's bytes at a size that is no smaller, by bilinear interpolation. */
function enlarged({ width, height, data }: Bitmap, wide: number, high: number): Uint8Array {
  if (width === wide && height === high) return new Uint8Array(data);
  const result = new Uint8Array(4 * wide * high);
  for (let y = 0, to = 0; y < high; y++) {
    const v = clamp(((y + 0.5) * height) / high - 0.5, 0, height - 1);
    const [above, below, down] = [4 * width * Math.floor(v), 4 * width * Math.ceil(v), v % 1];
    for (let x = 0; x < wide; x++) {
      const u = clamp(((x + 0.5) * width) / wide - 0.5, 0, width - 1);
      const across = u % 1;
      for (
        let part = 0, left = 4 * Math.floor(u), right = 4 * Math.ceil(u);
        part < 4;
        part++, left++, right++
      ) {
        const upper = data[above + left] * (1 - across) + data[above + right] * across;
        const lower = data[below + left] * (1 - across) + data[below + right] * across;
        result[to++] = upper * (1 - down) + lower * down + 0.5;
      }
    }
  }
  return result;
}

const hasAlpha = (bitmap: Bitmap): boolean => !hasFullAlpha((bitmap.large?.preview ?? bitmap).data);

/**
 * The colour texture, or white if there is none, with its alpha taken from an opacity map. `channel` is 0 to 3 for
 * red, green, blue or alpha. The default is the map's alpha if it has any, and otherwise its brightness.
 */
export function withOpacityMap(
  color: TextureSpec | undefined,
  map: TextureSpec,
  file: ModelFile,
  channel = hasAlpha(map.image.bitmap as Bitmap) ? 3 : undefined,
): TextureSpec {
  // Exporters name the colour texture again to mean its own alpha, even if it has none.
  if (color?.image === map.image && (channel ?? 3) === 3) return color;
  if (color && !color.mapping.equals(map.mapping)) file.leaveOut('the separate placement of opacity maps');
  const [mask, base] = [map.image.bitmap as Bitmap, color?.image.bitmap];
  const [width, height] = [Math.max(mask.width, base?.width ?? 0), Math.max(mask.height, base?.height ?? 0)];
  const levels = enlarged(mask, width, height);
  const data = base ? enlarged(base, width, height) : new Uint8Array(levels.length).fill(255);
  for (let at = 0; at < data.length; at += 4)
    data[at + 3] =
      channel === undefined ? (levels[at] + levels[at + 1] + levels[at + 2]) / 3 : levels[at + channel];
  return { ...(color ?? map), image: file.imageOf({ width, height, data }) };
}
