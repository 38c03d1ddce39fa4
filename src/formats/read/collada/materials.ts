// The effects of COLLADA's common profile: constant, Lambert, Phong and Blinn shading.
import { quote } from '../../../diagnostics/input-error.js';
import { Matrix } from '../../../math/index.js';
import { colorOf, type MaterialSpec, type TextureSpec } from '../../material-spec.js';
import { withOpacityMap } from '../textures.js';
import type { XmlElement } from '../xml-tree.js';
import type { ColladaDocument } from './document.js';

const SHADINGS = ['constant', 'lambert', 'phong', 'blinn'];
const WRAPS = new Map<string | undefined, TextureSpec['wrapU']>([
  ['MIRROR', 'mirror'],
  ['CLAMP', 'clamp'],
  ['BORDER', 'clamp'],
]);
/** The specification's weights of red, green and blue in the luminance of a transparent colour. */
const LUMINANCE = [0.212671, 0.71516, 0.072169];

/** A material, with the name by which its texture asks for a set of texture coordinates. */
export interface ColladaMaterial {
  readonly spec: MaterialSpec;
  readonly texcoord?: string;
}

/** The inputs of one effect's shading, such as `diffuse`. Each is a colour, a number or a texture. */
class Effect {
  private readonly parameters: ReadonlyMap<string | undefined, XmlElement>;

  constructor(
    readonly shading: XmlElement,
    effect: XmlElement,
    private readonly document: ColladaDocument,
  ) {
    this.parameters = new Map(effect.descendants('newparam').map((each) => [each.get('sid'), each]));
  }

  /** The numbers of a colour or a factor, which the input holds itself or takes from a parameter. */
  numbers(input: string): number[] | undefined {
    const given = this.shading.child(input);
    const holder = given?.child('param') ? this.parameters.get(given.child('param')?.get('ref')) : given;
    const numbers = holder?.children.find(({ name }) => /^(color|float\d?)$/.test(name))?.numbers();
    return numbers?.length ? [...numbers.subarray(0, 4)] : undefined;
  }

  color(input: string): number[] | undefined {
    const parts = this.numbers(input);
    return parts && [0, 1, 2, 3].map((at) => parts.at(at) ?? 1);
  }

  /** A texture names a sampler, which names a surface or an image. Some exporters name the image directly. */
  async texture(input: string): Promise<TextureSpec | undefined> {
    const { document, parameters } = this;
    const use = this.shading.child(input)?.child('texture');
    if (!use) return undefined;
    const sampler = parameters.get(use.get('texture'))?.child('sampler2D');
    const surface = parameters.get(sampler?.child('source')?.text.trim())?.child('surface');
    const id =
      surface?.child('init_from')?.text ?? sampler?.child('instance_image')?.get('url') ?? use.get('texture');
    const source = document.find('image', id);
    if (!source) document.file.leaveOut('textures whose image the file does not define', quote(id ?? ''));
    const image = source && (await document.image(source));
    // Maya and 3ds Max write a texture's placement as extra elements. Their v runs up the image.
    const extra = (name: string, absent: number): number =>
      use.descendants(name).at(0)?.numbers().at(0) ?? absent;
    const [scaleU, scaleV] = [extra('repeatU', 1), extra('repeatV', 1)];
    const mapping = new Matrix(scaleU, 0, 0, scaleV, extra('offsetU', 0), 1 - scaleV - extra('offsetV', 0));
    if (extra('rotateUV', 0)) document.file.leaveOut('the rotations of textures');
    const [wrapU, wrapV] = ['wrap_s', 'wrap_t'].map(
      (name) => WRAPS.get(sampler?.child(name)?.text.trim()) ?? 'repeat',
    );
    return image && { image, mapping, wrapU, wrapV };
  }

  /** The opacity that `transparent` and `transparency` give, in the mode that the attribute `opaque` names. */
  opacity(isInverted: boolean): number {
    const mode = this.shading.child('transparent')?.get('opaque') ?? 'A_ONE';
    const color = this.color('transparent') ?? [1, 1, 1, 1];
    const factor = this.numbers('transparency')?.[0];
    const level = mode.startsWith('RGB')
      ? LUMINANCE.reduce((sum, weight, at) => sum + weight * color[at], 0)
      : color[3];
    const amount = level * (factor ?? 1);
    const opacity = mode.endsWith('ZERO') || (isInverted && factor !== undefined) ? 1 - amount : amount;
    // Many exporters write 0 for "not transparent", and none means a material to be invisible.
    return opacity > 0.001 ? opacity : 1;
  }
}

/** Reads a `<material>`. Undefined if its effect has only shader programs. */
export async function readMaterial(
  material: XmlElement,
  document: ColladaDocument,
): Promise<ColladaMaterial | undefined> {
  const { file } = document;
  const source = document.find('effect', material.child('instance_effect')?.get('url'));
  const technique = source?.child('profile_COMMON')?.child('technique');
  const shading = technique?.children.find(({ name }) => SHADINGS.includes(name));
  const name = material.get('name') ?? material.get('id');
  if (!source || !shading) {
    file.leaveOut('materials that have no common profile', quote(name ?? ''));
    return undefined;
  }
  const effect = new Effect(shading, source, document);
  // Constant shading shows its emission, and nothing else.
  const isUnlit = shading.name === 'constant';
  const main = isUnlit ? 'emission' : 'diffuse';
  for (const { parent } of technique?.descendants('texture') ?? [])
    if (parent && ![main, 'emission', 'transparent', 'ambient'].includes(parent.name))
      file.leaveOut('material maps', quote(parent.name));
  const [colorMap, opacityMap] = [await effect.texture(main), await effect.texture('transparent')];
  const emissiveMap = isUnlit ? undefined : await effect.texture('emission');
  const tool = document.root.child('asset')?.descendants('authoring_tool').at(0)?.text ?? '';
  // These exporters wrote the transparency where the specification wants the opacity.
  const isInverted = /Google SketchUp ([56]|7\.0)|Illusoft|CINEMA4D/i.test(tool);
  const specular = effect.color('specular');
  const spec = {
    name,
    isUnlit,
    base: {
      color: colorOf(
        colorMap ? [1, 1, 1] : (effect.color(main) ?? [0.8, 0.8, 0.8]),
        opacityMap ? 1 : effect.opacity(isInverted),
      ),
      texture: opacityMap ? withOpacityMap(colorMap, opacityMap, file) : colorMap,
    },
    emissive: isUnlit
      ? undefined
      : {
          color: colorOf(emissiveMap ? [1, 1, 1] : (effect.color('emission') ?? [0, 0, 0])),
          texture: emissiveMap,
        },
    specular: specular && { color: colorOf(specular), power: effect.numbers('shininess')?.[0] ?? 20 },
    hasCutouts: opacityMap !== undefined,
  };
  return { spec, texcoord: shading.child(main)?.child('texture')?.get('texcoord') };
}
