import { quote } from '../../../diagnostics/input-error.js';
import { Matrix } from '../../../math/index.js';
import type { BitmapSource } from '../../../paint/brushes/index.js';
import { colorOf, type MaterialSpec, type TextureSpec } from '../../material-spec.js';
import type { ModelFile } from '../model-file.js';
import { withOpacityMap } from '../textures.js';
import type { FbxObject } from './objects.js';

/** The properties that a texture may feed: FBX's own, and those of the physical materials of 3ds Max and Maya. */
const BASE_MAP = /^DiffuseColor$|\|(base_color_map|TEX_color_map|baseColor)$/;
const EMISSIVE_MAP = /^EmissiveColor$|\|(emit_color_map|TEX_emissive_map|emissionColor)$/;
const OPACITY_MAP = /^Transparen(tColor|cyFactor)$|\|(opacity_map|cutout_map)$/;
const PHYSICAL_COLORS = [
  '3dsMax|Parameters|base_color',
  '3dsMax|main|basecolor',
  'Maya|base_color',
  'Maya|baseColor',
];

/** A material, with the name of the set of texture coordinates that its texture uses. */
export interface FbxMaterial {
  readonly spec: MaterialSpec;
  readonly uvSet: string;
}

/** Exporters disagree on transparency. Most write Opacity, and the rest mean the factor times the colour. */
function opacityOf(material: FbxObject): number {
  if (material.sets('Opacity')) return material.number('Opacity', 1);
  const [red, green, blue] = material.triple('TransparentColor');
  const factor = material.number('TransparencyFactor');
  const opacity = 1 - (factor > 0 && factor < 1 ? factor : (factor * (red + green + blue)) / 3);
  // No exporter means a material to be invisible.
  return opacity > 0 ? opacity : 1;
}

/** The bytes of an embedded file. A text file holds them as one or more strings of Base64. */
function contentOf(video: FbxObject, file: ModelFile): Uint8Array {
  const values = video.record.child('Content')?.values ?? [];
  if (values[0] instanceof Uint8Array) return values[0];
  try {
    const text = values.map((value) => (typeof value === 'string' ? atob(value) : '')).join('');
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  } catch {
    throw file.error(`its embedded texture ${quote(video.name)} is damaged`);
  }
}

/** The paths that a texture or a video gives for its file, the likelier first. */
function pathsOf({ record }: FbxObject): string[] {
  return ['RelativeFilename', 'FileName', 'Filename']
    .map((name) => record.child(name)?.text() ?? '')
    .filter(Boolean);
}

/** The materials of one file, each read when it is first used. */
export class FbxMaterials {
  private readonly known = new Map<FbxObject, FbxMaterial>();
  /** The videos that hold an image, by each of their paths. A file that is used twice is embedded only once. */
  private readonly embedded = new Map<string, FbxObject>();

  constructor(
    private readonly file: ModelFile,
    objects: readonly FbxObject[],
  ) {
    for (const video of objects) {
      const content = video.kind === 'Video' ? video.record.child('Content')?.values[0] : undefined;
      if (typeof content === 'number' || !content?.length) continue;
      for (const path of pathsOf(video)) this.embedded.set(path, video);
    }
  }

  async get(material: FbxObject): Promise<FbxMaterial> {
    const known = this.known.get(material) ?? (await this.read(material));
    this.known.set(material, known);
    return known;
  }

  private async read(material: FbxObject): Promise<FbxMaterial> {
    const { file } = this;
    const maps = material.inputs.filter(({ object }) => object.kind.endsWith('Texture'));
    const sources = [BASE_MAP, EMISSIVE_MAP, OPACITY_MAP].map((role) =>
      maps.find(({ property }) => role.test(property)),
    );
    for (const map of maps) if (!sources.includes(map)) file.leaveOut('material maps', quote(map.property));
    const [base, glow, mask] = sources.map((source) => source && this.bottomLayer(source.object));
    const [colorMap, emissiveMap, opacityMap] = [
      await this.texture(base),
      await this.texture(glow),
      await this.texture(mask),
    ];

    const scaled = (name: string, absent: number): number[] =>
      material.triple(`${name}Color`, absent).map((part) => part * material.number(`${name}Factor`, 1));
    const physical = PHYSICAL_COLORS.find((name) => material.sets(name));
    // A texture takes the place of the colour.
    const rgb = colorMap ? [1, 1, 1] : physical ? material.triple(physical) : scaled('Diffuse', 0.8);
    const isMatte = /lambert/i.test(material.record.child('ShadingModel')?.text() ?? '');
    const spec = {
      name: material.name,
      base: {
        color: colorOf(rgb, opacityMap ? 1 : opacityOf(material)),
        texture: opacityMap ? withOpacityMap(colorMap, opacityMap, file) : colorMap,
      },
      emissive: {
        color: colorOf(glow ? Array<number>(3).fill(emissiveMap ? 1 : 0) : scaled('Emissive', 0)),
        texture: emissiveMap,
      },
      specular: isMatte
        ? undefined
        : { color: colorOf(scaled('Specular', 0.2)), power: material.number('ShininessExponent', 20) },
      hasCutouts: opacityMap !== undefined,
    };
    return { spec, uvSet: (base ?? glow ?? mask)?.text('UVSet') ?? '' };
  }

  private bottomLayer(texture: FbxObject): FbxObject | undefined {
    if (texture.kind !== 'LayeredTexture') return texture;
    const layers = texture.inputsOf('Texture');
    if (layers.length > 1) this.file.leaveOut('the upper layers of layered textures');
    return layers.at(0);
  }

  private async texture(texture: FbxObject | undefined): Promise<TextureSpec | undefined> {
    const image = texture && (await this.image(texture));
    if (!texture || !image) return undefined;
    const [[scaleU, scaleV], [offsetU, offsetV]] = [
      texture.triple('Scaling', 1),
      texture.triple('Translation'),
    ];
    if (texture.triple('Rotation').some(Boolean)) this.file.leaveOut('the rotations of textures');
    // The file's v runs up the image, and the mesh's runs down.
    const mapping = new Matrix(scaleU, 0, 0, scaleV, offsetU, 1 - scaleV - offsetV);
    const [wrapU, wrapV] = ['WrapModeU', 'WrapModeV'].map((name) =>
      texture.number(name) ? 'clamp' : 'repeat',
    );
    return { image, mapping, wrapU, wrapV };
  }

  private async image(texture: FbxObject): Promise<BitmapSource | undefined> {
    const { file, embedded } = this;
    const paths = [texture, ...texture.inputsOf('Video')].flatMap(pathsOf);
    const inside = paths.find((path) => embedded.has(path));
    if (inside)
      return file.embeddedImage(inside, () =>
        Promise.resolve(contentOf(embedded.get(inside) as FbxObject, file)),
      );
    if (paths.length === 0) file.leaveOut('textures that are not images', quote(texture.name));
    return paths.length > 0 ? file.image(paths[0]) : undefined;
  }
}
