import type { Document, ExtensionProperty, Material, Texture, TextureInfo } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTTextureWebP,
  KHRMaterialsUnlit,
  KHRTextureBasisu,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { Color, Matrix } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Bitmap } from '../../paint/brushes/index.js';
import { type MaterialMap, PhysicalMaterial } from '../../scene/physical/index.js';
import { MAP_ROLES, type MapRole } from '../../scene/physical/surface.js';
import {
  callMethod,
  FILTER_CODES,
  GltfMaterial,
  MATERIAL_PARTS,
  type MaterialPart,
  WRAP_CODES,
} from '../gltf-materials.js';
import { roughnessFromPower, type TexturedColor, type TextureSpec } from '../material-spec.js';
import { bitmapOf, type Image, isNearest, type WriteContext } from './context.js';
import type { WrittenSpec } from './material-specs.js';
import { textureOf } from './physical-specs.js';

/** WPF adds an emissive layer to what is behind it, whereas glTF can only blend it in. */
const BARE_EMISSIVE_OPACITY = 0.6;
/** The factors that glTF does not limit to the range from 0 to 1. */
const UNBOUNDED = /Scale$|^(emissiveStrength|ior|specularColor|thickness|attenuationDistance|alphaCutoff)$/;
const DEFAULTS = new PhysicalMaterial();

/** A texture as glTF samples it. `mapping` starts from the written coordinates. */
interface WrittenMap extends TextureSpec<Image> {
  readonly coordinateSet: number;
  readonly isNearest: boolean;
  readonly isMipmapped: boolean;
}

/** A material in glTF's terms. */
export interface GltfSurface {
  /** Holds the numbers and colours, apart from `color`. */
  readonly factors: PhysicalMaterial;
  readonly color: Color;
  readonly maps: ReadonlyMap<MapRole, WrittenMap>;
  /**
   * For a WPF material, how each written set of texture coordinates is made from the mesh's own. Such a material
   * also takes its alpha mode from its pixels and vertices.
   */
  readonly uvMappings?: readonly Matrix[];
}

/** From the base texture's coordinates to the emissive texture's, if a scale and an offset are enough. */
function emissiveTransformOf({ base, emissive }: WrittenSpec): Matrix | undefined {
  const [from, to] = [base?.texture?.mapping, emissive?.texture?.mapping];
  const relative = from && to && (from.equals(to) ? Matrix.identity : from.inverse?.append(to));
  return relative && Math.abs(relative.m12) + Math.abs(relative.m21) < 1e-9 ? relative : undefined;
}

/** The linear light that an added layer of this colour gives. */
function lightOf({ scA, scR, scG, scB }: Color): Color {
  return Color.fromScRgb(1, scA * scR, scA * scG, scA * scB);
}

function plainMap(texture: TextureSpec<Image>, mapping: Matrix, coordinateSet = 0): WrittenMap {
  return { ...texture, mapping, coordinateSet, isNearest: isNearest(texture.image), isMipmapped: true };
}

function writtenMapOf(map: MaterialMap | null): WrittenMap | undefined {
  const texture = textureOf(map);
  if (!map || !texture) return undefined;
  const coordinateSet = Number(map.coordinateSet > 0);
  return { ...texture, coordinateSet, isNearest: map.filter === 'Nearest', isMipmapped: map.mipmapped };
}

/** WPF's layers as a glTF material. The brushes' mappings go into the coordinates, which two textures share if they can. */
export function surfaceOfSpec(spec: WrittenSpec): GltfSurface {
  const { name, base, emissive, emissiveStrength, specular, pbr, isUnlit } = spec;
  const color = base?.color ?? Color.fromScRgb(emissive ? BARE_EMISSIVE_OPACITY : 0, 0, 0, 0);
  const factors = new PhysicalMaterial({
    name,
    isUnlit,
    alphaMode: color.scA < 1 ? 'Blend' : 'Opaque',
    metallic: pbr?.metalness ?? 0,
    roughness: pbr?.roughness ?? (specular ? roughnessFromPower(specular.power) : 1),
    specularColor: specular && lightOf(specular.color),
    emissiveColor: emissive && lightOf(emissive.color),
    emissiveStrength,
  });
  const relative = emissiveTransformOf(spec);
  const uvMappings = [base?.texture, relative ? undefined : emissive?.texture].flatMap(
    (each) => each?.mapping ?? [],
  );
  const maps = new Map<MapRole, WrittenMap>();
  if (base?.texture) maps.set('baseColor', plainMap(base.texture, Matrix.identity));
  if (emissive?.texture)
    maps.set('emissive', plainMap(emissive.texture, relative ?? Matrix.identity, uvMappings.length - 1));
  return { factors, color, maps, uvMappings };
}

/** A PhysicalMaterial, with the base colour and texture that its brush gives. */
export function surfaceOfPhysical(
  material: PhysicalMaterial,
  { color, texture }: TexturedColor<Image>,
): GltfSurface {
  const maps = new Map<MapRole, WrittenMap>(texture && [['baseColor', plainMap(texture, texture.mapping)]]);
  for (const role of MAP_ROLES) {
    const map = writtenMapOf(material[`${role}Map`]);
    if (map) maps.set(role, map);
  }
  return { factors: material, color, maps };
}

function alphaModeOf({ data }: Bitmap): 'OPAQUE' | 'MASK' | 'BLEND' {
  let mode: 'OPAQUE' | 'MASK' = 'OPAQUE';
  for (let at = 3; at < data.length; at += 4) {
    if (data[at] === 0) mode = 'MASK';
    else if (data[at] < 255) return 'BLEND';
  }
  return mode;
}

/** A document's materials and images, each written once. */
export class GltfMaterials {
  private readonly made = new Map<GltfSurface, Map<string, Material>>();
  private readonly textures = new Map<Image, Texture>();
  /** The images of MaterialMaps. Only these stay in WebP or KTX2, which not every program reads. */
  private readonly modernImages = new Set<Image>();
  /** The materials whose alpha mode depends on the pixels of their base colour map. */
  private readonly undecided = new Map<Material, Image>();

  constructor(
    private readonly document: Document,
    private readonly context: WriteContext,
  ) {}

  of(surface: GltfSurface, isTwoSided: boolean, hasVertexAlpha: boolean): Material {
    const blends = hasVertexAlpha && surface.uvMappings !== undefined;
    const versions = this.made.get(surface) ?? new Map<string, Material>();
    const key = [isTwoSided, blends].join();
    const material = versions.get(key) ?? this.create(surface).setDoubleSided(isTwoSided);
    this.made.set(surface, versions.set(key, material));
    return blends ? material.setAlphaMode('BLEND') : material;
  }

  /** Gives the textures their bytes, and the undecided materials their alpha modes. */
  async addImages(): Promise<void> {
    const { document, context } = this;
    for (const [index, [image, texture]] of [...this.textures].entries()) {
      const bitmap = await bitmapOf(image);
      if (!bitmap) {
        texture.dispose();
        continue;
      }
      const { type, bytes } = await context.encode(
        bitmap,
        this.modernImages.has(image) ? ['png', 'jpeg', 'webp', 'ktx2'] : ['png', 'jpeg'],
      );
      texture
        .setImage(bytes)
        .setMimeType(`image/${type}`)
        .setURI(context.textureName(index + 1, type));
      if (type === 'webp') document.createExtension(EXTTextureWebP).setRequired(true);
      if (type === 'ktx2') document.createExtension(KHRTextureBasisu).setRequired(true);
    }
    const modes = new Map<Image, ReturnType<typeof alphaModeOf>>();
    for (const [material, image] of this.undecided) {
      const mode = modes.get(image) ?? alphaModeOf((await bitmapOf(image)) as Bitmap);
      modes.set(image, mode);
      if (material.getAlphaMode() === 'OPAQUE') material.setAlphaMode(mode);
    }
  }

  private create(surface: GltfSurface): Material {
    const { document } = this;
    const { factors, maps, uvMappings } = surface;
    const material = document
      .createMaterial(factors.name)
      .setAlphaMode(factors.alphaMode.toUpperCase() as 'OPAQUE');
    if (factors.isUnlit)
      material.setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
    for (const row of MATERIAL_PARTS) {
      const part = this.partFor(material, row, surface);
      if (!part) continue;
      for (const [property, name] of Object.entries(row.factors)) {
        const value = property === 'color' ? surface.color : factors.getValue<Color | number>(property);
        const numbers = value instanceof Color ? [value.scR, value.scG, value.scB] : [value];
        if (property === 'color') numbers.push(surface.color.scA);
        const valid = numbers.map((number) => (UNBOUNDED.test(property) ? number : clamp(number, 0, 1)) || 0);
        callMethod(part, 'set', name, value instanceof Color ? valid : valid[0]);
      }
      for (const role of row.maps) this.setMap(part, role, maps.get(role), !uvMappings);
    }
    for (const undrawn of factors instanceof GltfMaterial ? factors.undrawnParts : []) {
      const part = this.addExtension(material, undrawn.extension);
      for (const [name, value] of undrawn.factors) callMethod(part, 'set', name, value);
      for (const [name, map] of undrawn.maps) this.setMap(part, name, writtenMapOf(map), true);
    }
    const base = maps.get('baseColor');
    if (uvMappings && base) this.undecided.set(material, base.image);
    return material;
  }

  /** The material itself, or a new extension of it. An extension that would hold only defaults is not made. */
  private partFor(material: Material, row: MaterialPart, { factors, maps }: GltfSurface): object | undefined {
    if (!row.extension) return material;
    const isDefault = (property: string) =>
      String(factors.getValue(property)) === String(DEFAULTS.getValue(property));
    const isUnused = Object.keys(row.factors).every(isDefault) && !row.maps.some((role) => maps.has(role));
    return isUnused || factors.isUnlit ? undefined : this.addExtension(material, row.extension);
  }

  private addExtension(material: Material, [name, className]: readonly [string, string]): object {
    const type = ALL_EXTENSIONS.find(
      ({ EXTENSION_NAME }) => EXTENSION_NAME === name,
    ) as typeof KHRMaterialsUnlit;
    const part = callMethod(this.document.createExtension(type), 'create', className) as ExtensionProperty;
    material.setExtension(name, part);
    return part;
  }

  private setMap(part: object, name: string, map: WrittenMap | undefined, isMaterialMap: boolean): void {
    if (!map) return;
    if (isMaterialMap) this.modernImages.add(map.image);
    callMethod(part, 'set', `${name}Texture`, this.texture(map.image));
    this.setSampling(callMethod(part, 'get', `${name}TextureInfo`) as TextureInfo, map);
  }

  private texture(image: Image): Texture {
    const texture = this.textures.get(image) ?? this.document.createTexture();
    this.textures.set(image, texture);
    return texture;
  }

  private setSampling(info: TextureInfo, map: WrittenMap): void {
    const [wrapS, wrapT] = [map.wrapU, map.wrapV].map(
      (wrap) => ({ clamp: WRAP_CODES.Clamp, mirror: WRAP_CODES.Mirror, repeat: WRAP_CODES.Repeat })[wrap],
    );
    const filter = map.isNearest ? 'Nearest' : 'Linear';
    info.setTexCoord(map.coordinateSet).setWrapS(wrapS).setWrapT(wrapT).setMagFilter(FILTER_CODES[filter]);
    info.setMinFilter(FILTER_CODES[map.isMipmapped ? 'LinearMipmapped' : filter]);
    if (map.mapping.isIdentity) return;
    // glTF scales, rotates and then moves the coordinates. A mirror is a negative scale of v.
    const { m11, m12, m21, m22, offsetX, offsetY } = map.mapping;
    const angle = Math.atan2(-m12, m11);
    const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
    if (Math.abs(m21 * cosine - m22 * sine) > 1e-6 * Math.hypot(m21, m22))
      this.context.leaveOut('the skew of textures');
    const transform = this.document.createExtension(KHRTextureTransform).createTransform();
    transform.setScale([Math.hypot(m11, m12), m21 * sine + m22 * cosine]).setRotation(angle);
    info.setExtension('KHR_texture_transform', transform.setOffset([offsetX, offsetY]));
  }
}
