import { type Material, Primitive, type Texture, type TextureInfo } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transmission } from '@gltf-transform/extensions';
import { Color, Rect } from '../../../math/index.js';
import { colorOf, type Paint } from '../paint.js';
import { type Textures, transformOf } from './textures.js';
import { numbersOf } from './accessors.js';

/** How much of what is behind shows through clear glass. */
const CLEAREST = 0.75;
/** Stands for the average of a roughness or metalness map, since a WPF highlight has one power throughout. */
const MAPPED_SHARE = 0.6;

function glossyOf(material: Material): PBRSpecularGlossiness | null {
  return material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
}

function setOf(info: TextureInfo | null): number | undefined {
  return transformOf(info)?.getTexCoord() ?? info?.getTexCoord();
}

/** A mesh has one set of texture coordinates, so the base colour's is kept. */
export function uvSetOf(material: Material | null): number {
  if (!material) return 0;
  const base = glossyOf(material)?.getDiffuseTextureInfo() ?? material.getBaseColorTextureInfo();
  return setOf(base ?? material.getEmissiveTextureInfo()) ?? 0;
}

function uvBoundsOf(material: Material): Rect {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const user of material.listParents()) {
    const uvs = numbersOf(
      user instanceof Primitive ? user.getAttribute(`TEXCOORD_${uvSetOf(material)}`) : null,
    );
    for (let at = 0; at < uvs.length; at += 2) {
      if (uvs[at] < left) left = uvs[at];
      if (uvs[at] > right) right = uvs[at];
      if (uvs[at + 1] < top) top = uvs[at + 1];
      if (uvs[at + 1] > bottom) bottom = uvs[at + 1];
    }
  }
  return Rect.fromEdges(left, top, right, bottom);
}

/** With no surroundings to reflect, a metal keeps its colour as diffuse, and gets a stronger highlight of that colour. */
function highlightOf(material: Material, base: Color): Pick<Paint, 'specular' | 'specularPower'> {
  const glossy = glossyOf(material);
  const share =
    (glossy?.getSpecularGlossinessTexture() ?? material.getMetallicRoughnessTexture()) ? MAPPED_SHARE : 1;
  const roughness = glossy ? 1 - share * glossy.getGlossinessFactor() : share * material.getRoughnessFactor();
  const metal = glossy ? 0 : share * material.getMetallicFactor();
  const strength = (part: number): number => (1 - roughness) * (0.3 + (0.4 * metal * part) / 255);
  return { specular: colorOf([base.r, base.g, base.b].map(strength)), specularPower: 2 / roughness ** 4 - 2 };
}

function baseTextureOf(material: Material): Texture | null {
  return glossyOf(material)?.getDiffuseTexture() ?? material.getBaseColorTexture();
}

function glowTextureOf(material: Material): Texture | null {
  return setOf(material.getEmissiveTextureInfo()) === uvSetOf(material)
    ? material.getEmissiveTexture()
    : null;
}

/** Those that `paintOf` asks for, in that order. */
export function texturesOf(material: Material): Texture[] {
  return [baseTextureOf(material), glowTextureOf(material)].filter((texture) => texture !== null);
}

export async function paintOf(material: Material, textures: Textures): Promise<Paint> {
  const glossy = glossyOf(material);
  const [red, green, blue, alpha] = glossy?.getDiffuseFactor() ?? material.getBaseColorFactor();
  const mode = material.getAlphaMode();
  const cutoff = mode === 'BLEND' ? undefined : mode === 'MASK' ? material.getAlphaCutoff() / alpha || 0 : 0;
  const passed =
    material.getExtension<Transmission>('KHR_materials_transmission')?.getTransmissionFactor() ?? 0;
  const uvBounds = (): Rect => uvBoundsOf(material);
  const texture = await textures.get(
    baseTextureOf(material),
    glossy?.getDiffuseTextureInfo() ?? material.getBaseColorTextureInfo(),
    cutoff,
    uvBounds,
  );
  const opacity = cutoff === undefined ? alpha : Number(cutoff <= 1);
  const color = Color.fromScRgb(opacity * (1 - CLEAREST * passed), red, green, blue);
  const glowInfo = material.getEmissiveTextureInfo();
  const emissiveTexture = await textures.get(glowTextureOf(material), glowInfo, 0, uvBounds);
  return {
    name: material.getName() || undefined,
    color,
    texture,
    // A highlight would show where the texture is cut away.
    ...(texture && mode !== 'OPAQUE' ? {} : highlightOf(material, color)),
    emissive: glowInfo && !emissiveTexture ? undefined : Color.fromScRgb(1, ...material.getEmissiveFactor()),
    emissiveTexture,
    isUnlit: material.getExtension('KHR_materials_unlit') !== null,
  };
}
