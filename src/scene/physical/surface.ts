import type { Color } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { SolidColorBrush } from '../../paint/brushes/brush.js';
import type { Texture } from '../../paint/pixels.js';
import type { BrushPaint } from '../../paint/textures/mapping.js';
import type { PhysicalMaterial } from './material.js';
import { surfaceMapOf } from './material-map.js';

/** A texture with its place on a mesh. A MaterialMap's texels have straight alpha. */
export interface SurfaceMap {
  readonly texture: Texture;
  readonly transform: readonly number[];
  readonly isSecondSet?: boolean;
}

/** What a material's maps are for, with the most visible first. */
export const MAP_ROLES = [
  'baseColor',
  'metallicRoughness',
  'normal',
  'occlusion',
  'emissive',
  'transmission',
  'specularColor',
  'specular',
  'clearcoat',
  'clearcoatRoughness',
  'clearcoatNormal',
  'sheenColor',
  'sheenRoughness',
  'thickness',
] as const;
export type MapRole = (typeof MAP_ROLES)[number];

/** WebGPU gives a shader sixteen textures, and some of those are needed for other things. */
const MAX_SURFACE_MAPS = 12;

/** A PhysicalMaterial at one moment, as a Frame holds it. Colours are linear, and every number is in its range. */
export type Surface = Readonly<ReturnType<typeof factorsOf>> & {
  /** The different maps that the material reads. */
  readonly maps: readonly SurfaceMap[];
  /** For each role that has a map, its index in `maps`. */
  readonly roles: Readonly<Partial<Record<MapRole, number>>>;
  /** True if the base colour map is a brush's texture, which has premultiplied alpha. */
  readonly hasBrushMap: boolean;
  /** True once the renderer has added a picture of what is behind the glass, as one more map of the paint. */
  readonly hasBackdrop?: boolean;
};

const fraction = (value: number): number => clamp(value, 0, 1) || 0;
const positive = (value: number): number => clamp(value, 0, 1e9) || 0;
const rgbOf = ({ scR, scG, scB }: Color, scale = 1): number[] =>
  [scR, scG, scB].map((channel) => positive(channel * scale));

function factorsOf(material: PhysicalMaterial, opacity: number) {
  const { brush, color, alphaMode, isUnlit } = material;
  const tint = brush instanceof SolidColorBrush ? rgbOf(brush.color) : [1, 1, 1];
  const transmission = isUnlit ? 0 : fraction(material.transmission);
  return {
    baseColor: rgbOf(color).map((channel, index) => fraction(channel * tint[index])),
    alpha: fraction(color.scA * opacity),
    alphaMode,
    alphaCutoff: positive(material.alphaCutoff),
    isUnlit,
    metallic: fraction(material.metallic),
    roughness: fraction(material.roughness),
    normalScale: material.normalScale || 0,
    occlusionStrength: fraction(material.occlusionStrength),
    emissive: rgbOf(material.emissiveColor, material.emissiveStrength),
    // In glTF, an index of 0 stands for infinity.
    ior: clamp(material.ior || 1e4, 1, 1e4),
    specular: fraction(material.specular),
    specularColor: rgbOf(material.specularColor),
    clearcoat: fraction(material.clearcoat),
    clearcoatRoughness: fraction(material.clearcoatRoughness),
    clearcoatNormalScale: material.clearcoatNormalScale || 0,
    sheenColor: rgbOf(material.sheenColor).map(fraction),
    sheenRoughness: fraction(material.sheenRoughness),
    transmission,
    thickness: positive(material.thickness),
    /** By Beer's law, light falls by a factor of 2 ** -absorption for each unit that it travels inside the glass. */
    absorption: rgbOf(material.attenuationColor).map((channel) =>
      positive(-Math.log2(Math.max(channel, 1e-6)) / material.attenuationDistance),
    ),
  };
}

/** Whether a map can change the picture, given the factor that it multiplies. */
function hasEffect(role: MapRole, factors: ReturnType<typeof factorsOf>): boolean {
  if (factors.isUnlit) return role === 'baseColor';
  if (role === 'emissive') return factors.emissive.some(Boolean);
  if (role.startsWith('clearcoat')) return factors.clearcoat > 0;
  if (role.startsWith('sheen')) return factors.sheenColor.some(Boolean);
  if (role === 'transmission' || role === 'thickness') return factors.transmission > 0;
  return true;
}

function isSameMap(first: SurfaceMap, second: SurfaceMap): boolean {
  return (
    first.texture === second.texture &&
    first.isSecondSet === second.isSecondSet &&
    first.transform.every((value, index) => value === second.transform[index])
  );
}

/** A material's present values. `brush` is what its brush paints on the mesh. */
export function surfaceOf(material: PhysicalMaterial, { tint, textured }: BrushPaint): Surface {
  const factors = factorsOf(material, tint[3]);
  const brushMap =
    textured && !material.baseColorMap
      ? { texture: textured.texture, transform: textured.mapping.toArray() }
      : undefined;
  const maps: SurfaceMap[] = [];
  const roles: Partial<Record<MapRole, number>> = {};
  for (const role of MAP_ROLES.filter((each) => hasEffect(each, factors))) {
    const map = (role === 'baseColor' && brushMap) || surfaceMapOf(material[`${role}Map`]);
    if (!map) continue;
    const known = maps.findIndex((other) => isSameMap(map, other));
    if (known >= 0) roles[role] = known;
    else if (maps.length < MAX_SURFACE_MAPS) roles[role] = maps.push(map) - 1;
  }
  return { ...factors, maps, roles, hasBrushMap: brushMap !== undefined };
}
