// How glTF's material corresponds to PhysicalMaterial. The reader and the writer both work from this table.
import type { ExtensibleProperty } from '@gltf-transform/core';
import { type MaterialMap, PhysicalMaterial } from '../scene/physical/index.js';
import type { MapRole } from '../scene/physical/surface.js';

/** The core material, or one of its extensions. */
export interface MaterialPart {
  /** The extension's name, and the name of its class in glTF-Transform. */
  readonly extension?: readonly [string, string];
  /** PhysicalMaterial's numbers and colours, each with glTF-Transform's name for it. */
  readonly factors: Readonly<Record<string, string>>;
  readonly maps: readonly MapRole[];
}

/** Everything in a material apart from its alpha mode and whether it is lit. */
export const MATERIAL_PARTS: readonly MaterialPart[] = [
  {
    factors: {
      color: 'baseColorFactor',
      alphaCutoff: 'alphaCutoff',
      metallic: 'metallicFactor',
      roughness: 'roughnessFactor',
      normalScale: 'normalScale',
      occlusionStrength: 'occlusionStrength',
      emissiveColor: 'emissiveFactor',
    },
    maps: ['baseColor', 'metallicRoughness', 'normal', 'occlusion', 'emissive'],
  },
  {
    extension: ['KHR_materials_emissive_strength', 'EmissiveStrength'],
    factors: { emissiveStrength: 'emissiveStrength' },
    maps: [],
  },
  { extension: ['KHR_materials_ior', 'IOR'], factors: { ior: 'IOR' }, maps: [] },
  {
    extension: ['KHR_materials_specular', 'Specular'],
    factors: { specular: 'specularFactor', specularColor: 'specularColorFactor' },
    maps: ['specular', 'specularColor'],
  },
  {
    extension: ['KHR_materials_clearcoat', 'Clearcoat'],
    factors: {
      clearcoat: 'clearcoatFactor',
      clearcoatRoughness: 'clearcoatRoughnessFactor',
      clearcoatNormalScale: 'clearcoatNormalScale',
    },
    maps: ['clearcoat', 'clearcoatRoughness', 'clearcoatNormal'],
  },
  {
    extension: ['KHR_materials_sheen', 'Sheen'],
    factors: { sheenColor: 'sheenColorFactor', sheenRoughness: 'sheenRoughnessFactor' },
    maps: ['sheenColor', 'sheenRoughness'],
  },
  {
    extension: ['KHR_materials_transmission', 'Transmission'],
    factors: { transmission: 'transmissionFactor' },
    maps: ['transmission'],
  },
  {
    extension: ['KHR_materials_volume', 'Volume'],
    factors: {
      thickness: 'thicknessFactor',
      attenuationColor: 'attenuationColor',
      attenuationDistance: 'attenuationDistance',
    },
    maps: ['thickness'],
  },
];

/** Extensions that are not drawn, but that a conversion to glTF keeps. Their factors and maps have the library's names. */
export const UNDRAWN_PARTS = [
  {
    extension: ['KHR_materials_anisotropy', 'Anisotropy'],
    factors: ['anisotropyStrength', 'anisotropyRotation'],
    maps: ['anisotropy'],
  },
  {
    extension: ['KHR_materials_diffuse_transmission', 'DiffuseTransmission'],
    factors: ['diffuseTransmissionFactor', 'diffuseTransmissionColorFactor'],
    maps: ['diffuseTransmission', 'diffuseTransmissionColor'],
  },
  { extension: ['KHR_materials_dispersion', 'Dispersion'], factors: ['dispersion'], maps: [] },
  {
    extension: ['KHR_materials_iridescence', 'Iridescence'],
    factors: [
      'iridescenceFactor',
      'iridescenceIOR',
      'iridescenceThicknessMinimum',
      'iridescenceThicknessMaximum',
    ],
    maps: ['iridescence', 'iridescenceThickness'],
  },
] as const;

/** The values of one of those extensions. */
export interface UndrawnPart {
  readonly extension: readonly [string, string];
  readonly factors: ReadonlyMap<string, unknown>;
  readonly maps: Map<string, MaterialMap>;
}

/** A material from a glTF file, with the extensions that only a conversion uses. */
export class GltfMaterial extends PhysicalMaterial {
  readonly undrawnParts: UndrawnPart[] = [];
}

/** glTF's codes for the wrap modes of a MaterialMap. */
export const WRAP_CODES = { Clamp: 33071, Mirror: 33648, Repeat: 10497 } as const;
/** glTF's codes for texture filters. Nearest and Linear read only the full-sized image. */
export const FILTER_CODES = { Nearest: 9728, Linear: 9729, LinearMipmapped: 9987 } as const;

/** Calls one of glTF-Transform's regularly named methods: 'get' and 'sheenColorFactor' call `getSheenColorFactor`. */
export function callMethod(
  owner: object,
  verb: 'get' | 'set' | 'create',
  name: string,
  value?: unknown,
): unknown {
  const method = Reflect.get(owner, verb + name[0].toUpperCase() + name.slice(1)) as (
    value: unknown,
  ) => unknown;
  return method.call(owner, value);
}

/** The part of a material that holds a row's values, or null if the material lacks that extension. */
export function partOf(material: ExtensibleProperty, { extension }: MaterialPart): object | null {
  return extension ? material.getExtension(extension[0]) : material;
}
