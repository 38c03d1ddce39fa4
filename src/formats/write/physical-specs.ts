// A PhysicalMaterial in the simpler terms of OBJ and of WPF.
import { Color } from '../../math/index.js';
import { type Bitmap, BitmapSource } from '../../paint/brushes/index.js';
import { matrixOf } from '../../paint/brushes/transforms.js';
import type { Wrap } from '../../paint/pixels.js';
import type { MaterialMap, PhysicalMaterial } from '../../scene/physical/index.js';
import { MAP_ROLES } from '../../scene/physical/surface.js';
import {
  type MaterialSpec,
  powerFromRoughness,
  type TexturedColor,
  type TextureSpec,
} from '../material-spec.js';
import type { Image, WriteContext } from './context.js';

/** How much of what is behind shows through clear glass. */
const MAX_TRANSMISSION = 0.75;

/** A map's image and placement. Undefined if it has no bitmap. */
export function textureOf(map: MaterialMap | null): TextureSpec | undefined {
  if (!(map?.source instanceof BitmapSource)) return undefined;
  const [wrapU, wrapV] = [map.wrapU, map.wrapV].map((wrap) => wrap.toLowerCase() as Wrap);
  return { image: map.source, mapping: matrixOf(map.transform), wrapU, wrapV };
}

/** The mean of one channel of a map, from 0 to 1. No map counts as white. */
function meanOf(map: MaterialMap | null, channel: number): number {
  const data = textureOf(map)?.image.bitmap?.data;
  if (!data) return 1;
  let sum = 0;
  for (let at = channel; at < data.length; at += 4) sum += data[at];
  return (4 * sum) / (255 * data.length);
}

/** The image with each alpha below `cutoff` made 0, and the others 1. It is copied only if a pixel changes. */
function cutOut(image: BitmapSource, cutoff: number): BitmapSource {
  const bitmap = image.bitmap as Bitmap;
  const given = bitmap.data;
  const least = Math.min(Math.ceil(255 * cutoff), 256) | 0;
  let data: Uint8Array | undefined;
  for (let at = 3; at < given.length; at += 4) {
    const alpha = given[at] < least ? 0 : 255;
    if (alpha !== given[at]) (data ??= new Uint8Array(given))[at] = alpha;
  }
  return data ? BitmapSource.create({ ...bitmap, data }) : image;
}

/** Approximates materials by a colour, a highlight and a glow, and reports what that loses. */
export class PhysicalSpecs {
  private readonly specs = new Map<TexturedColor<Image>, MaterialSpec<Image>>();
  private readonly cutImages = new Map<BitmapSource, Map<number, BitmapSource>>();

  constructor(private readonly context: WriteContext) {}

  /** `base` is what the material's colour and brush give together, and belongs to this material alone. */
  of(material: PhysicalMaterial, base: TexturedColor<Image>): MaterialSpec<Image> {
    const spec = this.specs.get(base) ?? this.create(material, base);
    this.specs.set(base, spec);
    return spec;
  }

  private create(
    material: PhysicalMaterial,
    { color, texture: pattern }: TexturedColor<Image>,
  ): MaterialSpec<Image> {
    const { name, alphaMode, isUnlit, specularColor, specular, metallicRoughnessMap } = material;
    this.reportLeftOut(material);
    const cutoff = { Blend: undefined, Opaque: 0, Mask: material.alphaCutoff / color.scA || 0 }[alphaMode];
    const clearness = material.transmission * meanOf(material.transmissionMap, 0);
    const opacity =
      (cutoff === undefined ? color.scA : Number(cutoff <= 1)) * (1 - MAX_TRANSMISSION * clearness);
    const texture = pattern ?? this.texture(material.baseColorMap, cutoff);
    const glow = this.texture(material.emissiveMap, 0);
    const roughness = material.roughness * meanOf(metallicRoughnessMap, 1);
    const [red, green, blue] = specularColor
      .toArray()
      .slice(1)
      .map((part) => part * specular);
    return {
      name,
      base: { color: Color.fromScRgb(opacity, color.scR, color.scG, color.scB), texture },
      emissive: material.emissiveMap && !glow ? undefined : { color: material.emissiveColor, texture: glow },
      emissiveStrength: material.emissiveStrength,
      pbr: { roughness, metalness: material.metallic * meanOf(metallicRoughnessMap, 2) },
      specular:
        roughness < 1
          ? { color: Color.fromScRgb(1, red, green, blue), power: powerFromRoughness(roughness) }
          : undefined,
      isUnlit,
      hasCutouts: texture !== undefined && cutoff !== 0,
    };
  }

  /** Without a `cutoff`, the image keeps its alpha. */
  private texture(map: MaterialMap | null, cutoff: number | undefined): TextureSpec | undefined {
    const texture = textureOf(map);
    if (!map || !texture?.image.bitmap) return undefined;
    if (map.coordinateSet > 0) {
      this.context.leaveOut('maps on the second set of texture coordinates');
      return undefined;
    }
    if (map.filter === 'Nearest') this.context.leaveOut('nearest-texel filtering');
    if (cutoff === undefined) return texture;
    const byCutoff = this.cutImages.get(texture.image) ?? new Map<number, BitmapSource>();
    const image = byCutoff.get(cutoff) ?? cutOut(texture.image, cutoff);
    this.cutImages.set(texture.image, byCutoff.set(cutoff, image));
    return { ...texture, image };
  }

  private reportLeftOut(material: PhysicalMaterial): void {
    const { context } = this;
    for (const role of MAP_ROLES) {
      if (material[`${role}Map`] && role !== 'baseColor' && role !== 'emissive')
        context.leaveOut(`${role.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} maps`);
    }
    if (material.clearcoat > 0) context.leaveOut('clearcoat');
    if (material.sheenColor.toArray().slice(1).some(Boolean)) context.leaveOut('sheen');
    if (material.transmission > 0) context.leaveOut('transmission, except as opacity');
    if (material.ior !== 1.5) context.leaveOut('indices of refraction');
  }
}
