// Turns WPF's layered materials into the terms that model formats use.
import { getOrInsert } from '../../math/groups.js';
import { BitmapSource, type Brush, ImageBrush, SolidColorBrush } from '../../paint/brushes/index.js';
import { boxFromUnit } from '../../paint/brushes/brush.js';
import { layOutTile } from '../../paint/brushes/tile-brush.js';
import { Color, Matrix, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { solidTint } from '../../paint/textures/brush-paint.js';
import {
  DiffuseMaterial,
  EmissiveMaterial,
  type Geometry3D,
  type Material,
  MeshGeometry3D,
  SpecularMaterial,
} from '../../scene/index.js';
import { layersOf, type MaterialLayer, UnlitMaterial } from '../../scene/materials.js';
import { PhysicalMaterial } from '../../scene/physical/index.js';
import { textureBounds } from '../../mesh/mesh-geometry.js';
import { WRAPS } from '../../paint/textures/bitmap-textures.js';
import {
  HIGHLIGHT_BRUSH,
  type MaterialSpec,
  rememberedSpec,
  type TexturedColor,
  type TextureSpec,
} from '../material-spec.js';
import type { Image, WriteContext } from './context.js';
import { PhysicalSpecs } from './physical-specs.js';

/** A material to be written, whose images may still be being drawn. */
export type WrittenSpec = MaterialSpec<Image>;

/** The product of a brush's premultiplied tint and a layer's colour. */
function multiplied([red, green, blue, alpha]: readonly number[], { r, g, b, a }: Color): Color {
  const [x, y, z] = [red * r, green * g, blue * b].map((part) => Math.round(alpha ? part / alpha : 0));
  return Color.fromArgb(Math.round(alpha * a), x, y, z);
}

/** The brush's own image, if that shows on the mesh with nothing cut off and no gaps. */
function ownTexture(brush: Brush, box: Rect): TextureSpec<Image> | undefined {
  if (!(brush instanceof ImageBrush && brush.imageSource instanceof BitmapSource)) return undefined;
  const layout = layOutTile(brush, box);
  const mapping = layout?.shapeFromTile.inverse;
  if (!layout || !mapping) return undefined;
  const isWithin = (inner: Rect, outer: Rect): boolean =>
    Math.max(outer.x - inner.x, outer.y - inner.y, inner.right - outer.right, inner.bottom - outer.bottom) <
    1e-5;
  const place = layout.tileFromContent.transformBounds(brush.contentBounds);
  const { tileMode, imageSource: image } = brush;
  const isCovered = tileMode !== 'None' || isWithin(mapping.transformBounds(box), Rect.unit);
  return isCovered && isWithin(place, Rect.unit) && isWithin(Rect.unit, place)
    ? { image, mapping, ...WRAPS[tileMode] }
    : undefined;
}

/** Works out each material once, or if it has a texture, once for each box of texture coordinates. */
export class MaterialSpecs {
  private readonly known = new Map<Material, Map<string, WrittenSpec | undefined>>();

  private readonly bases = new Map<PhysicalMaterial, Map<string, TexturedColor<Image>>>();
  private readonly physical: PhysicalSpecs;

  constructor(private readonly context: WriteContext) {
    this.physical = new PhysicalSpecs(context);
  }

  /** A PhysicalMaterial's colour times its brush. The brush's texture counts only if there is no base colour map. */
  baseOf(material: PhysicalMaterial, geometry: Geometry3D): TexturedColor<Image> {
    const { brush, color, baseColorMap } = material;
    const isSolid = brush instanceof SolidColorBrush;
    const isTextured = !isSolid && !baseColorMap && geometry instanceof MeshGeometry3D;
    const box = isTextured ? textureBounds(geometry) : new Rect();
    const byBox = this.bases.get(material) ?? new Map<string, TexturedColor<Image>>();
    let base = byBox.get(String(box)) ?? (isTextured ? this.flatten([material], box) : undefined);
    if (!base) {
      const tint = isSolid ? brush.color.toArray() : [1, 1, 1, 1];
      const [alpha, red, green, blue] = color.toArray().map((part, index) => part * tint[index]);
      base = { color: Color.fromScRgb(alpha * (brush?.opacity ?? 1), red, green, blue) };
    }
    this.bases.set(material, byBox.set(String(box), base));
    return base;
  }

  /** Undefined if the material draws nothing. */
  of(material: Material | null, geometry: Geometry3D): WrittenSpec | undefined {
    if (!material) return undefined;
    const original = rememberedSpec(material);
    if (original) return original;
    const layers = layersOf(material);
    const physical = layers.findLast((layer) => layer instanceof PhysicalMaterial);
    if (physical) return this.physical.of(physical, this.baseOf(physical, geometry));
    const isSolid = layers.every(({ brush }) => brush instanceof SolidColorBrush);
    const box = !isSolid && geometry instanceof MeshGeometry3D ? textureBounds(geometry) : new Rect();
    const byBox = getOrInsert(this.known, material, () => new Map());
    if (!byBox.has(String(box)))
      byBox.set(String(box), layers.length ? this.specOf(layers, box, material.name) : undefined);
    return byBox.get(String(box));
  }

  private specOf(layers: MaterialLayer[], box: Rect, name?: string): WrittenSpec {
    const covers = layers.filter(
      (layer) => layer instanceof DiffuseMaterial || layer instanceof UnlitMaterial,
    );
    const shine = layers.findLast((layer) => layer instanceof SpecularMaterial);
    const tint = shine?.brush && solidTint(shine.brush);
    const isFromFile =
      shine?.brush instanceof SolidColorBrush &&
      shine.brush.color.equals(HIGHLIGHT_BRUSH) &&
      shine.brush.opacity === 1;
    if (layers.filter((layer) => layer instanceof SpecularMaterial).length > 1)
      this.context.leaveOut('specular layers beneath the last');
    if (covers.some((layer) => layer instanceof UnlitMaterial && layer.thickness !== 1))
      this.context.leaveOut('the widths of lines and points');
    if (shine && !tint) this.context.leaveOut('the patterns of specular brushes');
    return {
      name,
      base: this.flatten(covers, box),
      emissive: this.flatten(
        layers.filter((layer) => layer instanceof EmissiveMaterial),
        box,
      ),
      specular: shine && {
        color: isFromFile ? shine.color : multiplied(tint ?? [0.5, 0.5, 0.5, 1], shine.color),
        power: shine.specularPower,
      },
      isUnlit: covers.length > 0 && covers.every((layer) => layer instanceof UnlitMaterial),
    };
  }

  /** One colour and texture that look like several layers. Layers beneath an opaque one cannot be seen. */
  private flatten(all: MaterialLayer[], box: Rect): TexturedColor<Image> | undefined {
    if (all.length === 0) return undefined;
    const brushOf = (layer: MaterialLayer): Brush => layer.brush as Brush;
    const layers = all.slice(
      Math.max(
        all.findLastIndex((layer) => solidTint(brushOf(layer))?.[3] === 1),
        0,
      ),
    );
    const brushes = layers.map(brushOf);
    const { color } = layers[0];
    if (layers.some((layer) => !layer.color.equals(color)))
      this.context.leaveOut('the separate Colors of layered materials');
    const tints = brushes.map(solidTint).filter((tint) => tint !== undefined);
    if (tints.length === brushes.length) {
      const blend = tints.reduce<readonly number[]>(
        (below, above) => above.map((part, i) => part + (1 - above[3]) * below[i]),
        [0, 0, 0, 0],
      );
      return { color: multiplied(blend, color) };
    }
    const texture = brushes.length === 1 ? ownTexture(brushes[0], box) : undefined;
    if (texture) {
      const opacity = clamp(brushes[0].opacity, 0, 1);
      return { color: multiplied([opacity, opacity, opacity, opacity], color), texture };
    }
    // A flat box, as under a gradient that runs along one coordinate, still needs an inverse.
    const mapping =
      boxFromUnit(new Rect(box.x, box.y, box.width || 1, box.height || 1)).inverse ?? Matrix.identity;
    return { color, texture: { image: this.context.bake(brushes, box), mapping, ...WRAPS.None } };
  }
}

/** Where each vertex is in a texture's image. With no mapping, these are the geometry's own texture coordinates. */
export function coordinatesIn(
  mapping: Matrix | undefined,
  geometry: Geometry3D,
  isSecondSet = false,
): Float32Array<ArrayBuffer> {
  const set = isSecondSet ? 'secondTextureCoordinates' : 'textureCoordinates';
  const given = geometry instanceof MeshGeometry3D ? geometry[set].stored : new Float64Array(0);
  const m = mapping ?? Matrix.identity;
  const uvs = new Float32Array(2 * geometry.positions.count);
  for (let at = 0; at < uvs.length; at += 2) {
    const u = at < given.length ? given[at] : 0;
    const v = at < given.length ? given[at + 1] : 0;
    uvs[at] = u * m.m11 + v * m.m21 + m.offsetX;
    uvs[at + 1] = u * m.m12 + v * m.m22 + m.offsetY;
  }
  for (let at = 0; at < uvs.length; at++) if (!Number.isFinite(uvs[at])) uvs[at] = 0;
  return uvs;
}
