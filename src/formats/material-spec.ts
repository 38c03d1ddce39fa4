// Materials in the terms that model formats use. Readers make these, and writers take them.
import type { BitmapSource } from '../paint/brushes/index.js';
import type { Wrap } from '../paint/pixels.js';
import { toLinear } from '../math/color.js';
import { Color, type Matrix } from '../math/index.js';
import { clamp } from '../math/scalars.js';
import { snapshotVersion } from '../properties/changeable.js';
import type { Material } from '../scene/index.js';

/** An image, and how it is laid over a mesh. */
export interface TextureSpec<Image = BitmapSource> {
  readonly image: Image;
  /** From the mesh's texture coordinates to the image's unit square. */
  readonly mapping: Matrix;
  readonly wrapU: Wrap;
  readonly wrapV: Wrap;
  /** What to draw in place of a clamped image that the mesh reaches beyond, because WPF cannot clamp. */
  readonly padded?: { readonly image: BitmapSource; readonly mapping: Matrix };
}

/** A colour, which multiplies the texture if there is one. */
export interface TexturedColor<Image = BitmapSource> {
  readonly color: Color;
  readonly texture?: TextureSpec<Image>;
}

/** One material of a model file. */
export interface MaterialSpec<Image = BitmapSource> {
  readonly name?: string;
  /** The diffuse or base colour, whose alpha is the opacity. */
  readonly base?: TexturedColor<Image>;
  readonly emissive?: TexturedColor<Image>;
  /** Multiplies the emissive colour. */
  readonly emissiveStrength?: number;
  /** The colour and Phong exponent of highlights. */
  readonly specular?: { readonly color: Color; readonly power: number };
  readonly pbr?: { readonly roughness: number; readonly metalness: number };
  readonly isUnlit?: boolean;
  /** Whether the base texture's alpha cuts parts of the surface away. */
  readonly hasCutouts?: boolean;
  /** An MTL file's numeric statements by keyword, which the OBJ writer repeats exactly. */
  readonly mtlStatements?: ReadonlyMap<string, readonly number[]>;
}

/** The colour that leaves a texture unchanged. */
export const WHITE = Color.from('White');

/**
 * The brush of a Phong highlight from a file. Exporters write full white for an ordinary sheen, which would bleach
 * the model. The file's own colour is the layer's `Color`, where writers find it unchanged, even in XAML.
 */
export const HIGHLIGHT_BRUSH = Color.from('#595959');

const SATIN_HIGHLIGHT = Color.from('#848484');

/** A colour from sRGB parts between 0 and 1, without rounding them to bytes. */
export function colorOf(rgb: readonly number[], alpha = 1): Color {
  const [red, green, blue] = rgb.map((part) => toLinear(255 * clamp(part, 0, 1)) || 0);
  return Color.fromScRgb(clamp(alpha, 0, 1) || 0, red, green, blue);
}

/** A material for a format that gives only a colour. It has the finish of an unpainted surface. */
export function satinSpec(color: Color, name?: string): MaterialSpec {
  return { name, base: { color }, specular: { color: SATIN_HIGHLIGHT, power: 24 } };
}

/** The Phong exponent whose highlight is as wide as that of a roughness. */
export function powerFromRoughness(roughness: number): number {
  return 2 / roughness ** 4 - 2;
}

/** The inverse of `powerFromRoughness`. */
export function roughnessFromPower(power: number): number {
  return clamp((2 / (power + 2)) ** 0.25, 0, 1) || 0;
}

const sources = new WeakMap<Material, { readonly spec: MaterialSpec; readonly version: number }>();

/** Remembers what a material was made from. WPF's layers only approximate a file's values, so writers need these. */
export function rememberSpec(material: Material, spec: MaterialSpec): void {
  sources.set(material, { spec, version: snapshotVersion() });
}

/** What a material was made from, unless the material has been changed since. */
export function rememberedSpec(material: Material): MaterialSpec | undefined {
  const source = sources.get(material);
  return source && material.version <= source.version ? source.spec : undefined;
}
