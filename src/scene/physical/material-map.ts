import { BitmapSource, type ImageLike, ImageSource, optionalImage } from '../../paint/brushes/images.js';
import type { Bitmap } from '../../paint/brushes/index.js';
import { matrixOf, optionalTransform } from '../../paint/brushes/transforms.js';
import type { Texture, Wrap } from '../../paint/pixels.js';
import {
  boolean,
  declareClass,
  DependencyObject,
  enumeration,
  int32,
  property,
} from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import type { SurfaceMap } from './surface.js';

const wrap = enumeration('TextureWrap', ['Repeat', 'Mirror', 'Clamp']);

/**
 * An image on a PhysicalMaterial. Unlike a brush, a map is not stretched over the box of the mesh's texture
 * coordinates: 0,0 is always the image's top left corner, and 1,1 its bottom right.
 */
export class MaterialMap extends declareClass('MaterialMap', DependencyObject, {
  /** A bitmap. Until it has pixels, the material is drawn without this map. */
  source: property(optionalImage, null),
  /** 0 for the mesh's `textureCoordinates`, or 1 for its `secondTextureCoordinates`. */
  coordinateSet: property(int32, 0),
  /** Moves the mesh's texture coordinates, before the image is read at them. */
  transform: property(optionalTransform, null),
  /** What lies to the left and right of the image. */
  wrapU: property(wrap, 'Repeat'),
  /** What lies above and below the image. */
  wrapV: property(wrap, 'Repeat'),
  /** With Nearest, enlarged pixels are sharp squares. */
  filter: property(enumeration('TextureFilter', ['Linear', 'Nearest']), 'Linear'),
  /** Whether the image is averaged where it appears smaller than it is. */
  mipmapped: property(boolean, true),
}) {
  /** Takes a map, or an image for a map with the default settings. */
  static from(input: MaterialMap | ImageLike): MaterialMap {
    return input instanceof MaterialMap ? input : new MaterialMap({ source: input });
  }

  /** The XAML reader calls this method to convert an attribute's text. */
  static fromMarkup(uri: string, context: MarkupContext): MaterialMap {
    return new MaterialMap({ source: ImageSource.fromMarkup(uri, context) });
  }
}

const bytesOf = ({ data }: Bitmap) => new Uint8Array(data.buffer, data.byteOffset, data.length);
const texturesOfBitmaps = new WeakMap<Bitmap, Map<string, Texture>>();

/** A map as a Frame holds it, or undefined if it has no pixels. Maps that sample a bitmap alike share a texture. */
export function surfaceMapOf(map: MaterialMap | null): SurfaceMap | undefined {
  const bitmap = map?.source instanceof BitmapSource ? map.source.bitmap : undefined;
  if (!map || !bitmap) return undefined;
  const sampler = {
    wrapU: map.wrapU.toLowerCase() as Wrap,
    wrapV: map.wrapV.toLowerCase() as Wrap,
    filter: map.filter.toLowerCase() as Texture['filter'],
    mipmapped: map.mipmapped,
  };
  const textures = texturesOfBitmaps.get(bitmap) ?? new Map<string, Texture>();
  const key = Object.values(sampler).join();
  const shape = { ...sampler, width: bitmap.width, height: bitmap.height };
  const texture = textures.get(key) ??
    bitmap.large?.texture(shape, false) ?? { ...shape, data: bytesOf(bitmap) };
  texturesOfBitmaps.set(bitmap, textures.set(key, texture));
  return { texture, transform: matrixOf(map.transform).toArray(), isSecondSet: map.coordinateSet > 0 };
}
