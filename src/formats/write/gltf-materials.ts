import { type Document, Material, type Texture, type TextureInfo } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { type Bitmap, BitmapSource } from '../../paint/brushes/index.js';
import { clamp } from '../../math/scalars.js';
import { WRAPS } from '../../paint/textures/bitmap-textures.js';
import type { Export, Image } from './export.js';
import type { Finish, TextureUse } from './finish.js';

const WRAP_MODES = { clamp: 33071, mirror: 33648, repeat: 10497 } as const;
/** WPF adds an emissive layer to what is behind it; glTF can only blend it in. */
const BARE_GLOW_OPACITY = 0.6;

function alphaModeOf({ data }: Bitmap): 'OPAQUE' | 'MASK' | 'BLEND' {
  let mode: 'OPAQUE' | 'MASK' = 'OPAQUE';
  for (let at = 3; at < data.length; at += 4) {
    if (data[at] === 0) mode = 'MASK';
    else if (data[at] < 255) return 'BLEND';
  }
  return mode;
}

/** A document's materials and images, each once. The base texture has coordinates 0, and the emissive the next. */
export class GltfMaterials {
  private readonly made = [new Map<Finish, Material>(), new Map<Finish, Material>()];
  private readonly textures = new Map<Image, Texture>();

  constructor(
    private readonly document: Document,
    private readonly job: Export,
  ) {}

  of(finish: Finish, isTwoSided: boolean): Material {
    const made = this.made[Number(isTwoSided)];
    const material = made.get(finish) ?? this.create(finish).setDoubleSided(isTwoSided);
    made.set(finish, material);
    return material;
  }

  async addImages(): Promise<void> {
    for (const [image, texture] of this.textures) {
      texture.setImage(await this.job.png(image)).setMimeType('image/png');
      const mode = alphaModeOf(image instanceof BitmapSource ? (image.bitmap as Bitmap) : await image);
      for (const material of texture.listParents().filter((user) => user instanceof Material))
        if (material.getBaseColorTexture() === texture && material.getAlphaMode() === 'OPAQUE')
          material.setAlphaMode(mode);
    }
  }

  private create({ name, base, glow, highlight, isUnlit }: Finish): Material {
    const material = this.document.createMaterial(name).setMetallicFactor(0);
    const [alpha, red, green, blue] = base?.color.toArray() ?? [glow ? BARE_GLOW_OPACITY : 0, 0, 0, 0];
    if (!base) this.job.losses.add('the additive blending of a material with no diffuse layer');
    material.setBaseColorFactor([red, green, blue, alpha]).setAlphaMode(alpha < 1 ? 'BLEND' : 'OPAQUE');
    if (highlight) material.setRoughnessFactor(clamp((2 / (highlight.power + 2)) ** 0.25, 0, 1) || 0);
    if (base?.texture)
      wrap(
        material.setBaseColorTexture(this.texture(base.texture)).getBaseColorTextureInfo(),
        base.texture,
        0,
      );
    if (glow) {
      const { scA, scR, scG, scB } = glow.color;
      material.setEmissiveFactor([scA * scR, scA * scG, scA * scB]);
    }
    if (glow?.texture) {
      material.setEmissiveTexture(this.texture(glow.texture));
      wrap(material.getEmissiveTextureInfo(), glow.texture, base?.texture ? 1 : 0);
    }
    if (isUnlit)
      material.setExtension(
        'KHR_materials_unlit',
        this.document.createExtension(KHRMaterialsUnlit).createUnlit(),
      );
    return material;
  }

  private texture({ image }: TextureUse): Texture {
    const uri = `${this.job.stem}-texture-${this.textures.size + 1}.png`;
    const texture = this.textures.get(image) ?? this.document.createTexture().setURI(uri);
    this.textures.set(image, texture);
    return texture;
  }
}

function wrap(info: TextureInfo | null, { tileMode }: TextureUse, uvSet: number): void {
  const { wrapU, wrapV } = WRAPS[tileMode];
  info?.setWrapS(WRAP_MODES[wrapU]).setWrapT(WRAP_MODES[wrapV]).setTexCoord(uvSet);
}
