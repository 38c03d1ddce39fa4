import { type Material, Primitive, type Texture, type TextureInfo } from '@gltf-transform/core';
import type {
  EmissiveStrength,
  PBRSpecularGlossiness,
  Specular,
  Transmission,
} from '@gltf-transform/extensions';
import { Color, type Rect } from '../../../math/index.js';
import { type MaterialSpec, powerFromRoughness } from '../../material-spec.js';
import type { ModelFile } from '../model-file.js';
import { uvBoundsOf } from '../textures.js';
import { type Textures, transformOf } from './textures.js';
import { numbersOf } from './vertices.js';

/** How much of what is behind shows through clear glass. */
const MAX_TRANSMISSION = 0.75;
/** Stands for the average of a roughness or metalness map, since a WPF highlight has one power throughout. */
const MAP_AVERAGE = 0.6;

function glossyOf(material: Material): PBRSpecularGlossiness | null {
  return material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
}

function baseInfoOf(material: Material): TextureInfo | null {
  return glossyOf(material)?.getDiffuseTextureInfo() ?? material.getBaseColorTextureInfo();
}

function uvSetOfTexture(info: TextureInfo | null): number | undefined {
  return transformOf(info)?.getTexCoord() ?? info?.getTexCoord();
}

/** Which set of texture coordinates to keep. A mesh has only one, so the base colour's set comes first. */
export function uvSetOf(material: Material | null): number {
  return (material && uvSetOfTexture(baseInfoOf(material) ?? material.getEmissiveTextureInfo())) ?? 0;
}

/** The textures that `specOf` will ask for: the base colour's and the emissive one. */
export function texturesOf(material: Material): [Texture | null, Texture | null] {
  const sharesUvs = uvSetOfTexture(material.getEmissiveTextureInfo()) === uvSetOf(material);
  return [
    glossyOf(material)?.getDiffuseTexture() ?? material.getBaseColorTexture(),
    sharesUvs ? material.getEmissiveTexture() : null,
  ];
}

function highlightOf(material: Material): Pick<MaterialSpec, 'specular' | 'pbr'> {
  const glossy = glossyOf(material);
  const scale =
    (glossy?.getSpecularGlossinessTexture() ?? material.getMetallicRoughnessTexture()) ? MAP_AVERAGE : 1;
  const roughness = glossy ? 1 - scale * glossy.getGlossinessFactor() : scale * material.getRoughnessFactor();
  const tint = material.getExtension<Specular>('KHR_materials_specular');
  const [red, green, blue] = tint
    ?.getSpecularColorFactor()
    .map((part) => part * tint.getSpecularFactor()) ?? [1, 1, 1];
  const color = Color.fromScRgb(1, red, green, blue);
  const metalness = glossy ? 0 : scale * material.getMetallicFactor();
  // Our writer marks a material whose roughness stands for a Phong highlight.
  const isPhong = material.getExtras().highlight === 'phong' && metalness === 0;
  return {
    pbr: isPhong ? undefined : { roughness, metalness },
    specular: roughness < 1 ? { color, power: powerFromRoughness(roughness) } : undefined,
  };
}

/**
 * The least alpha of a texel or vertex that shows, allowing for the material's own alpha. It is 0 for an opaque
 * material, and undefined for a blended one.
 */
export function alphaCutoffOf(material: Material | null): number | undefined {
  if (material?.getAlphaMode() === 'BLEND') return undefined;
  if (material?.getAlphaMode() !== 'MASK') return 0;
  return (
    material.getAlphaCutoff() /
      (glossyOf(material)?.getDiffuseFactor() ?? material.getBaseColorFactor())[3] || 0
  );
}

/** A glTF material in the terms that all formats share. */
export async function specOf(material: Material, textures: Textures, file: ModelFile): Promise<MaterialSpec> {
  const [red, green, blue, alpha] = glossyOf(material)?.getDiffuseFactor() ?? material.getBaseColorFactor();
  const cutoff = alphaCutoffOf(material);
  const transmission =
    material.getExtension<Transmission>('KHR_materials_transmission')?.getTransmissionFactor() ?? 0;
  const opacity =
    (cutoff === undefined ? alpha : Number(cutoff <= 1)) * (1 - MAX_TRANSMISSION * transmission);
  const uvBounds = (): Rect => {
    const users = material.listParents().filter((user) => user instanceof Primitive);
    return uvBoundsOf(users.map((user) => numbersOf(user.getAttribute(`TEXCOORD_${uvSetOf(material)}`))));
  };
  const [baseImage, emissiveImage] = texturesOf(material);
  const texture = await textures.get(baseImage, baseInfoOf(material), cutoff, uvBounds);
  const emissiveInfo = material.getEmissiveTextureInfo();
  const emissiveTexture = await textures.get(emissiveImage, emissiveInfo, 0, uvBounds);
  const emissiveFactor = material.getEmissiveFactor();
  const emissiveStrength =
    material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  if (emissiveInfo && !emissiveImage)
    file.leaveOut('emissive maps that have texture coordinates of their own');
  if (emissiveTexture && emissiveStrength * Math.max(...emissiveFactor) > 1)
    file.leaveOut('the brightening of emissive maps');
  return {
    name: material.getName() || undefined,
    base: { color: Color.fromScRgb(opacity, red, green, blue), texture },
    emissive:
      emissiveInfo && !emissiveTexture
        ? undefined
        : { color: Color.fromScRgb(1, ...emissiveFactor), texture: emissiveTexture },
    emissiveStrength,
    ...highlightOf(material),
    isUnlit: material.getExtension('KHR_materials_unlit') !== null,
    hasCutouts: texture !== undefined && cutoff !== 0,
  };
}
