import type { Material, Texture, TextureInfo } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform } from '@gltf-transform/extensions';
import { Color, Matrix } from '../../../math/index.js';
import { toDegrees } from '../../../math/scalars.js';
import { MaterialMap, type PhysicalMaterial } from '../../../scene/physical/index.js';
import type { MapRole } from '../../../scene/physical/surface.js';
import {
  callMethod,
  FILTER_CODES,
  GltfMaterial,
  MATERIAL_PARTS,
  partOf,
  UNDRAWN_PARTS,
  WRAP_CODES,
} from '../../gltf-materials.js';
import type { ModelFile } from '../model-file.js';
import type { DeferredImage, Textures } from './textures.js';

const ALPHA_MODES = new Map([
  ['MASK', 'Mask'],
  ['BLEND', 'Blend'],
]);

/** A glTF material as the scene holds it. */
export interface ReadMaterial {
  readonly material: PhysicalMaterial;
  /** The file's sets of texture coordinates that become the mesh's first and second. */
  readonly uvSets: readonly [number, number];
}

interface MapUse {
  readonly image: DeferredImage;
  readonly info: TextureInfo;
}

function transformOf(info: TextureInfo): Transform | null {
  return info.getExtension<Transform>('KHR_texture_transform');
}

function uvSetOf({ info }: MapUse): number {
  return transformOf(info)?.getTexCoord() ?? info.getTexCoord();
}

/** A colour from glTF's linear red, green, blue and optional alpha. */
export function linearColor([red, green, blue, alpha = 1]: readonly number[]): Color {
  return Color.fromScRgb(alpha, red, green, blue);
}

function mapOf({ image, info }: MapUse, coordinateSet: number): MaterialMap {
  const transform = transformOf(info);
  const [wrapU, wrapV] = [info.getWrapS(), info.getWrapT()].map((code) =>
    (['Clamp', 'Mirror'] as const).find((wrap) => WRAP_CODES[wrap] === code),
  );
  const minFilter = info.getMinFilter();
  return new MaterialMap({
    source: image,
    coordinateSet,
    transform:
      transform &&
      Matrix.identity
        .scale(...transform.getScale())
        .rotate(-toDegrees(transform.getRotation()))
        .translate(...transform.getOffset()),
    wrapU,
    wrapV,
    filter: info.getMagFilter() === FILTER_CODES.Nearest ? 'Nearest' : 'Linear',
    mipmapped: minFilter !== FILTER_CODES.Nearest && minFilter !== FILTER_CODES.Linear,
  });
}

/** Makes a material. Its images are not yet decoded. */
export function readMaterial(source: Material, textures: Textures, file: ModelFile): ReadMaterial {
  const material = new GltfMaterial({
    name: source.getName() || undefined,
    alphaMode: ALPHA_MODES.get(source.getAlphaMode()) as 'Mask' | 'Blend' | undefined,
    isUnlit: source.getExtension('KHR_materials_unlit') !== null,
  });
  const maps = new Map<MapRole, MapUse>();
  const useOf = (
    owner: object,
    name: string,
    imageOf = textures.imageOf.bind(textures),
  ): MapUse | undefined => {
    const texture = callMethod(owner, 'get', `${name}Texture`) as Texture | null;
    const info = callMethod(owner, 'get', `${name}TextureInfo`) as TextureInfo | null;
    return texture && info ? { image: imageOf(texture), info } : undefined;
  };
  const addMap = (role: MapRole, use: MapUse | undefined) => (use ? maps.set(role, use) : maps.delete(role));
  for (const row of MATERIAL_PARTS) {
    const part = partOf(source, row);
    if (!part) continue;
    for (const [property, name] of Object.entries(row.factors)) {
      const value = callMethod(part, 'get', name);
      material.setValue(property, Array.isArray(value) ? linearColor(value as number[]) : value);
    }
    for (const role of row.maps) addMap(role, useOf(part, role));
  }

  // With an infinite index of refraction, which glTF writes as 0, the specular colour is the reflectance itself.
  // The metal-roughness material then equals the older specular-glossiness one.
  const glossy = source.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  if (glossy) {
    const glossiness = glossy.getGlossinessFactor();
    material.color = linearColor(glossy.getDiffuseFactor());
    material.specularColor = linearColor(glossy.getSpecularFactor());
    material.ior = material.metallic = 0;
    material.roughness = glossy.getSpecularGlossinessTexture() ? 1 : 1 - glossiness;
    addMap('baseColor', useOf(glossy, 'diffuse'));
    addMap('specularColor', useOf(glossy, 'specularGlossiness'));
    addMap(
      'metallicRoughness',
      useOf(glossy, 'specularGlossiness', (texture) => textures.roughnessOf(texture, glossiness)),
    );
  }

  const used = [...new Set([...maps.values()].map(uvSetOf))];
  const uvSets: [number, number] = used.every((set) => set < 2) ? [0, 1] : [used[0], used.at(1) ?? -1];
  const placed = (use: MapUse | undefined): MaterialMap | null => {
    const set = use && uvSets.indexOf(uvSetOf(use));
    if (set === -1) file.leaveOut('maps that need a third set of texture coordinates');
    return use && set !== undefined && set >= 0 ? mapOf(use, set) : null;
  };
  for (const [role, use] of maps) material[`${role}Map`] = placed(use);

  for (const { extension, factors, maps: names } of UNDRAWN_PARTS) {
    const part = source.getExtension(extension[0]);
    if (!part) continue;
    file.warn(
      `${file.name} uses ${extension[0]}, which is not drawn, and is kept only in a conversion to glTF`,
    );
    material.undrawnParts.push({
      extension,
      factors: new Map(factors.map((name) => [name, callMethod(part, 'get', name)])),
      maps: new Map(
        names.flatMap((name) => {
          const map = placed(useOf(part, name));
          return map ? [[name, map] as const] : [];
        }),
      ),
    });
  }
  return { material, uvSets };
}
