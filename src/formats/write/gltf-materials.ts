import { type Document, Material, type Texture, type TextureInfo } from '@gltf-transform/core';
import {
  KHRMaterialsEmissiveStrength,
  KHRMaterialsSpecular,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import type { Bitmap } from '../../paint/brushes/index.js';
import type { Color, Matrix } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { roughnessFromPower, type TextureSpec, WHITE } from '../material-spec.js';
import { bitmapOf, type Image, isNearest, type WriteContext } from './context.js';
import type { WrittenSpec } from './material-specs.js';

/** The extensions that written materials may use. */
export const MATERIAL_EXTENSIONS = [
  KHRMaterialsEmissiveStrength,
  KHRMaterialsSpecular,
  KHRMaterialsUnlit,
  KHRTextureTransform,
];

const WRAP_MODES = { clamp: 33071, mirror: 33648, repeat: 10497 } as const;
const NEAREST = 9728;
/** WPF adds an emissive layer to what is behind it, whereas glTF can only blend it in. */
const BARE_EMISSIVE_OPACITY = 0.6;

function alphaModeOf({ data }: Bitmap): 'OPAQUE' | 'MASK' | 'BLEND' {
  let mode: 'OPAQUE' | 'MASK' = 'OPAQUE';
  for (let at = 3; at < data.length; at += 4) {
    if (data[at] === 0) mode = 'MASK';
    else if (data[at] < 255) return 'BLEND';
  }
  return mode;
}

/** From the base texture's coordinates to the emissive texture's, if a scale and an offset are enough. */
function emissiveTransformOf({ base, emissive }: WrittenSpec): Matrix | undefined {
  const relative = emissive?.texture && base?.texture?.mapping.inverse?.append(emissive.texture.mapping);
  return relative && Math.abs(relative.m12) + Math.abs(relative.m21) < 1e-9 ? relative : undefined;
}

/** The mapping of each set of texture coordinates that a material needs. The two textures share a set if they can. */
export function uvMappingsOf(spec: WrittenSpec): Matrix[] {
  const textures = [spec.base?.texture, emissiveTransformOf(spec) ? undefined : spec.emissive?.texture];
  return textures.flatMap((texture) => texture?.mapping ?? []);
}

/** A document's materials and images, each written once. */
export class GltfMaterials {
  private readonly made = new Map<WrittenSpec, Map<string, Material>>();
  private readonly textures = new Map<Image, Texture>();

  constructor(
    private readonly document: Document,
    private readonly context: WriteContext,
  ) {}

  of(spec: WrittenSpec, isTwoSided: boolean, hasVertexAlpha: boolean): Material {
    const variants = this.made.get(spec) ?? new Map<string, Material>();
    const key = [isTwoSided, hasVertexAlpha].join();
    const material = variants.get(key) ?? this.create(spec).setDoubleSided(isTwoSided);
    this.made.set(spec, variants.set(key, material));
    return hasVertexAlpha ? material.setAlphaMode('BLEND') : material;
  }

  /** Encodes the images, and gives each material the alpha mode that its base texture needs. */
  async addImages(): Promise<void> {
    for (const [image, texture] of this.textures) {
      texture.setImage(await this.context.png(image)).setMimeType('image/png');
      const mode = alphaModeOf(await bitmapOf(image));
      for (const material of texture.listParents().filter((user) => user instanceof Material))
        if (material.getBaseColorTexture() === texture && material.getAlphaMode() === 'OPAQUE')
          material.setAlphaMode(mode);
    }
  }

  private create(spec: WrittenSpec): Material {
    const { document } = this;
    const { name, base, emissive, specular, pbr, isUnlit } = spec;
    const [alpha, red, green, blue] = base?.color.toArray() ?? [
      emissive ? BARE_EMISSIVE_OPACITY : 0,
      0,
      0,
      0,
    ];
    if (!base) this.context.leaveOut('the additive blending of a material with no diffuse layer');
    const material = document
      .createMaterial(name)
      .setBaseColorFactor([unit(red), unit(green), unit(blue), unit(alpha)])
      .setAlphaMode(alpha < 1 ? 'BLEND' : 'OPAQUE')
      .setMetallicFactor(unit(pbr?.metalness ?? 0))
      .setRoughnessFactor(unit(pbr?.roughness ?? (specular ? roughnessFromPower(specular.power) : 1)));
    if (base?.texture)
      setSampler(
        material.setBaseColorTexture(this.texture(base.texture)).getBaseColorTextureInfo(),
        base.texture,
      );
    if (isUnlit)
      return material.setExtension(
        'KHR_materials_unlit',
        document.createExtension(KHRMaterialsUnlit).createUnlit(),
      );
    // Other programs use the roughness. This note lets our reader restore the Phong highlight that it stands for.
    if (specular && !pbr) material.setExtras({ highlight: 'phong' });
    if (specular && !specular.color.equals(WHITE)) {
      const tint = document.createExtension(KHRMaterialsSpecular).createSpecular();
      material.setExtension('KHR_materials_specular', tint.setSpecularColorFactor(lightOf(specular.color)));
    }
    this.addEmissive(material, spec);
    return material;
  }

  private addEmissive(material: Material, spec: WrittenSpec): void {
    const { document } = this;
    const { emissive, emissiveStrength = 1 } = spec;
    if (!emissive) return;
    material.setEmissiveFactor(lightOf(emissive.color));
    if (emissiveStrength !== 1) {
      const strength = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
      material.setExtension(
        'KHR_materials_emissive_strength',
        strength.setEmissiveStrength(emissiveStrength),
      );
    }
    if (!emissive.texture) return;
    const info = material.setEmissiveTexture(this.texture(emissive.texture)).getEmissiveTextureInfo();
    setSampler(info?.setTexCoord(uvMappingsOf(spec).length - 1), emissive.texture);
    const relative = emissiveTransformOf(spec);
    if (!relative || spec.base?.texture?.mapping.equals(emissive.texture.mapping)) return;
    const transform = document.createExtension(KHRTextureTransform).createTransform();
    transform.setScale([relative.m11, relative.m22]).setOffset([relative.offsetX, relative.offsetY]);
    info?.setExtension('KHR_texture_transform', transform);
  }

  private texture({ image }: TextureSpec<Image>): Texture {
    const uri = `${this.context.stem}-texture-${this.textures.size + 1}.png`;
    const texture = this.textures.get(image) ?? this.document.createTexture().setURI(uri);
    this.textures.set(image, texture);
    return texture;
  }
}

function unit(value: number): number {
  return clamp(value, 0, 1) || 0;
}

/** The linear light that an added layer of this colour gives. */
function lightOf({ scA, scR, scG, scB }: Color): [number, number, number] {
  return [unit(scA * scR), unit(scA * scG), unit(scA * scB)];
}

function setSampler(info: TextureInfo | null | undefined, { image, wrapU, wrapV }: TextureSpec<Image>): void {
  info?.setWrapS(WRAP_MODES[wrapU]).setWrapT(WRAP_MODES[wrapV]);
  if (isNearest(image)) info?.setMagFilter(NEAREST);
}
