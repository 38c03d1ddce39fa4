import { InputError } from '../../diagnostics/input-error.js';
import { Color, type ColorLike } from '../../math/index.js';
import { Brush, type BrushLike, SolidColorBrush } from '../../paint/brushes/brush.js';
import type { ImageLike } from '../../paint/brushes/images.js';
import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import { ScaleTransform } from '../../paint/brushes/transforms.js';
import { Subtree } from '../../properties/tree.js';
import {
  DiffuseMaterial,
  EmissiveMaterial,
  type Material,
  MaterialGroup,
  SpecularMaterial,
} from '../../scene/index.js';
import { BrushHelper } from './brush-helper.js';
import { ColorHelper, gray } from './color-helper.js';

/** How a URI is to be read. It is accepted for ported code, and has no effect. */
export type UriKind = 'RelativeOrAbsolute' | 'Absolute' | 'Relative';

/** The arguments of `createMaterial` that C# usually gives by name. */
export interface MaterialOptions {
  /** The brightness of the highlight, from 0 to 1. Default 1. */
  readonly specularBrightness?: number;
  /** Default 100. A power of 0 leaves the highlight out. */
  readonly specularPower?: number;
  /** How much ambient light the material reflects, from 0 to 255. Default 255. */
  readonly ambient?: number;
  /** Default true. */
  readonly freeze?: boolean;
}

/** Freezes a material and its brushes, unless one is animated, bound, or an image whose file has yet to be read. */
function finished<Kind extends Material>(material: Kind, freeze = true): Kind {
  return freeze && material.canFreeze && !(material.subtree & Subtree.waitingImages)
    ? material.freeze()
    : material;
}

function glossyMaterial(brush: BrushLike | null, options: MaterialOptions): MaterialGroup {
  const { specularBrightness = 1, specularPower = 100, ambient = 255 } = options;
  const layers: Material[] = [
    new DiffuseMaterial({ brush, ambientColor: Color.fromRgb(ambient, ambient, ambient) }),
  ];
  if (specularPower > 0) layers.push(new SpecularMaterial(gray(specularBrightness), specularPower));
  return finished(new MaterialGroup(layers), options.freeze);
}

type Layers = [
  diffuse: BrushLike | null,
  emissive: BrushLike | null,
  specular?: BrushLike | null,
  opacity?: number,
  specularPower?: number,
  freeze?: boolean,
];

function layeredMaterial(
  ...[diffuse, emissive, specular, opacity = 1, specularPower = 85, freeze]: Layers
): MaterialGroup {
  const layers: Material[] = [];
  if (diffuse) layers.push(new DiffuseMaterial(BrushHelper.changeOpacity(diffuse, opacity)));
  if (emissive) layers.push(new EmissiveMaterial(BrushHelper.changeOpacity(emissive, opacity)));
  if (specular)
    layers.push(new SpecularMaterial(BrushHelper.changeOpacity(specular, opacity), specularPower));
  return finished(new MaterialGroup(layers), freeze);
}

/** A colour with a white highlight. The opacity runs from 0 to 1. */
function createMaterial(color: ColorLike, opacity?: number): MaterialGroup;
/** A brush with a white highlight. */
function createMaterial(brush: BrushLike | null, options?: MaterialOptions): MaterialGroup;
function createMaterial(
  brush: Brush | null,
  specularPower?: number,
  ambient?: number,
  freeze?: boolean,
): MaterialGroup;
/**
 * C# tells this overload from the previous overload by its types. Here a first number of 1 or less is taken as the
 * brightness.
 */
function createMaterial(
  brush: Brush | null,
  specularBrightness: number,
  specularPower?: number,
  ambient?: number,
  freeze?: boolean,
): MaterialGroup;
/** A layer for each brush that is not null, all with the same opacity. */
function createMaterial(...layers: Layers): MaterialGroup;
function createMaterial(brush: BrushLike | null, ...rest: unknown[]): MaterialGroup {
  const [second] = rest;
  if (second instanceof Object && second.constructor === Object) return glossyMaterial(brush, second);
  if (second !== undefined && typeof second !== 'number')
    return layeredMaterial(...([brush, ...rest] as Layers));
  if (brush !== null && !(brush instanceof Brush)) {
    if (rest.length > 1)
      throw new InputError('createMaterial takes a colour with an opacity only', {
        wayOut: 'For more, give a brush.',
      });
    return glossyMaterial(
      second === undefined ? Color.from(brush) : ColorHelper.changeAlpha(brush, 255 * second),
      {},
    );
  }
  const hasBrightness =
    typeof rest[2] === 'number' || rest.length > 3 || (second !== undefined && second > 0 && second <= 1);
  const [specularBrightness, specularPower, ambient, freeze] = hasBrightness ? rest : [1, ...rest];
  return glossyMaterial(brush, { specularBrightness, specularPower, ambient, freeze } as MaterialOptions);
}

function createTiledImageMaterial(
  image: ImageLike,
  opacity: number,
  scaleW: number,
  scaleH: number,
  freeze = true,
): DiffuseMaterial {
  const transform = new ScaleTransform(scaleW, scaleH);
  const brush = new ImageBrush({
    imageSource: image,
    opacity,
    tileMode: 'Tile',
    stretch: 'Uniform',
    transform,
  });
  return finished(new DiffuseMaterial(brush), freeze);
}

/** An image with no highlight. A file is read before the next picture of the scene that uses the material. */
function createImageMaterial(image: ImageLike, opacity?: number, freeze?: boolean): DiffuseMaterial;
function createImageMaterial(
  uri: string,
  opacity?: number,
  uriKind?: UriKind,
  freeze?: boolean,
): DiffuseMaterial;
/** The image is scaled, and repeats. */
function createImageMaterial(
  uri: string,
  scaleW: number,
  scaleH: number,
  opacity?: number,
  uriKind?: UriKind,
  freeze?: boolean,
): DiffuseMaterial;
function createImageMaterial(image: ImageLike, first = 1, ...rest: unknown[]): DiffuseMaterial {
  const [scaleH, opacity = 1] = rest;
  const freeze = !rest.includes(false);
  if (typeof scaleH === 'number')
    return createTiledImageMaterial(image, opacity as number, first, scaleH, freeze);
  return finished(new DiffuseMaterial(new ImageBrush({ imageSource: image, opacity: first })), freeze);
}

function getFirst<Kind extends Material>(
  material: Material | null,
  type: abstract new (...args: never[]) => Kind,
): Kind | null {
  if (material instanceof type) return material;
  const children = material instanceof MaterialGroup ? material.children.items : [];
  return children.map((child) => getFirst(child, type)).find(Boolean) ?? null;
}

function changeOpacity(material: Material | null, opacity: number): void {
  if (material instanceof MaterialGroup) for (const child of material.children) changeOpacity(child, opacity);
  else if (material instanceof DiffuseMaterial && material.brush) material.brush.opacity = opacity;
}

/** Helix's functions that make materials. As in Helix, the results and their brushes are frozen by default. */
export const MaterialHelper = {
  createMaterial,
  createImageMaterial,
  createTiledImageMaterial,
  /** An image that shows whatever the light, over a diffuse brush. */
  createEmissiveImageMaterial: (
    image: ImageLike,
    diffuseBrush: BrushLike | null,
    ...rest: [freeze?: boolean] | [uriKind: UriKind, freeze?: boolean]
  ): MaterialGroup =>
    finished(
      new MaterialGroup([
        new DiffuseMaterial(diffuseBrush),
        new EmissiveMaterial(new ImageBrush({ imageSource: image })),
      ]),
      rest.at(-1) !== false,
    ),
  /** Sets the opacity of the brush of every diffuse layer. The material must not be frozen. */
  changeOpacity,
  /** The first part of a material that is of a class, or null: `getFirst(material, DiffuseMaterial)`. */
  getFirst,
};

const WHITE_HIGHLIGHT = /* @__PURE__ */ new SpecularMaterial(new SolidColorBrush('White'), 100).freeze();

/** The material that a shape's Fill stands for. The brush is not frozen, so it can still be changed and animated. */
export function fillMaterial(brush: BrushLike): MaterialGroup {
  return new MaterialGroup([new DiffuseMaterial(brush), WHITE_HIGHLIGHT]);
}
