// The property groups of the core specification and its Materials and Properties extension.
import { quote } from '../../../diagnostics/input-error.js';
import { Color, Matrix } from '../../../math/index.js';
import type { Bitmap } from '../../../paint/brushes/index.js';
import type { Wrap } from '../../../paint/pixels.js';
import { type MaterialSpec, satinSpec, type TextureSpec, WHITE } from '../../material-spec.js';
import type { Archive } from '../archive.js';
import type { ModelFile } from '../model-file.js';
import { uvBoundsOf, withPadding } from '../textures.js';
import type { XmlElement } from '../xml-tree.js';
import type { ModelPart } from './part.js';

/** One item of a property group, as a triangle's corner uses it. */
export interface Property {
  /** The colour at the corner, if the group has colours. */
  readonly color?: Color;
  /**
   * The material of the whole triangle. If the item has a colour too, this material is used only when all three corners
   * have the same item.
   */
  readonly spec?: MaterialSpec;
  readonly uv?: readonly [number, number];
}

/** A larger group of colours becomes vertex colours, since a model for each colour would be slow. */
const MAX_COLORS_AS_MATERIALS = 64;

const WRAPS = new Map<string | undefined, Wrap>([
  ['mirror', 'mirror'],
  ['clamp', 'clamp'],
  ['none', 'clamp'],
]);

/** A colour from #RRGGBB or #RRGGBBAA, in which alpha comes last. */
export function colorFromHex(text: string | undefined): Color | undefined {
  const match = /^\s*#([\da-f]{6})([\da-f]{2})?\s*$/i.exec(text ?? '');
  return match ? Color.from(`#${match.at(2) ?? ''}${match[1]}`) : undefined;
}

function colorIn(element: XmlElement, attribute: string): Color {
  const color = colorFromHex(element.get(attribute));
  if (color) return color;
  throw element.error(
    `${attribute} is ${quote(element.get(attribute) ?? '')}, which is not #RRGGBB or #RRGGBBAA`,
  );
}

/** Returns the weighted mean of some colours, computed in linear light. The result is opaque. */
function mixOf(colors: readonly Color[], weights: ArrayLike<number>): Color {
  const weightOf = (i: number): number => (i < weights.length ? weights[i] : 0);
  const total = colors.reduce((sum, _, i) => sum + weightOf(i), 0);
  const [red, green, blue] = (['scR', 'scG', 'scB'] as const).map((part) =>
    colors.reduce(
      (sum, color, i) => sum + color[part] * (total ? weightOf(i) / total : 1 / colors.length),
      0,
    ),
  );
  return Color.fromScRgb(1, red, green, blue);
}

/** The property groups of one model part, each read when it is first used. */
export class PropertyGroups {
  private readonly groups = new Map<number, readonly Property[]>();
  private readonly backed = new Map<MaterialSpec, Map<string, MaterialSpec>>();

  constructor(
    private readonly part: ModelPart,
    private readonly archive: Archive,
    private readonly file: ModelFile,
  ) {}

  /** The items of a group. `user` is the element that an error points at. */
  async read(id: number, user: XmlElement): Promise<readonly Property[]> {
    let items = this.groups.get(id);
    if (!items) {
      // A group that refers to itself finds no items.
      this.groups.set(id, []);
      this.groups.set(id, (items = await this.itemsOf(this.part.resource(id, user))));
    }
    return items;
  }

  /** An item of a group that has been read. */
  item(id: number, index: number, user: XmlElement): Property {
    const item = this.groups.get(id)?.[index];
    if (item) return item;
    throw user.error(`<${user.name}> uses item ${index} of the property group ${id}, which has no such item`);
  }

  private async itemsOf(group: XmlElement): Promise<Property[]> {
    const { children, name } = group;
    if (group.get('displaypropertiesid'))
      this.file.leaveOut('the gloss, metal and translucency of materials');
    if (name === 'basematerials')
      return children.map((base) => {
        const color = colorIn(base, 'displaycolor');
        // Some exporters write an alpha of 0 for an opaque material.
        return { spec: satinSpec(color.a > 0 ? color : mixOf([color], [1]), base.get('name')) };
      });
    if (name === 'colorgroup') {
      return children.map((item) => {
        // A colour's alpha only blends the layers of a multiproperties group.
        const color = colorIn(item, 'color');
        const isMaterial = children.length <= MAX_COLORS_AS_MATERIALS;
        return { color, spec: isMaterial ? satinSpec(mixOf([color], [1])) : undefined };
      });
    }
    if (name === 'texture2dgroup') return this.textureItems(group);
    if (name === 'compositematerials') {
      const id = group.number('matid');
      await this.read(id, group);
      const colors = Array.from(
        group.numbers('matindices'),
        (index) => this.item(id, index, group).spec?.base?.color ?? WHITE,
      );
      return children.map((composite) => ({ spec: satinSpec(mixOf(colors, composite.numbers('values'))) }));
    }
    if (name !== 'multiproperties')
      throw group.error(`<${name}> is used as a property group, but is not one`);
    const ids = [...group.numbers('pids')];
    for (const id of ids) await this.read(id, group);
    const methods = ['mix', ...(group.get('blendmethods') ?? '').trim().split(/\s+/)];
    return children.map((multi) => {
      const indices = multi.numbers('pindices');
      return this.blend(
        ids.map((id, layer) => this.item(id, indices.at(layer) ?? 0, multi)),
        methods,
      );
    });
  }

  private async textureItems(group: XmlElement): Promise<Property[]> {
    const { file, archive } = this;
    const source = this.part.resource(group.number('texid'), group);
    const path = source.get('path') ?? '';
    const key = archive.find(path, this.part.path) ?? path;
    const image = await file.embeddedImage(key, () => archive.read(key));
    const uvs = group.children.map((item) => [item.number('u'), 1 - item.number('v')] as const);
    const [wrapU, wrapV] = ['tilestyleu', 'tilestylev'].map(
      (name) => WRAPS.get(source.get(name)) ?? 'repeat',
    );
    const bounds = () => uvBoundsOf([Float64Array.from(uvs.flat())]);
    const texture = image && withPadding({ image, mapping: Matrix.identity, wrapU, wrapV }, bounds, file);
    const spec = texture && { ...satinSpec(WHITE), base: { color: WHITE, texture } };
    return uvs.map((uv) => ({ spec, uv }));
  }

  /** Flattens layers, from the bottom up. A mesh has one set of texture coordinates, so only one texture is kept. */
  private blend(layers: readonly Property[], methods: readonly string[]): Property {
    let beneath = WHITE;
    for (const [at, { color, spec, uv }] of layers.entries()) {
      const multiplies = methods[at] === 'multiply';
      if (uv && spec) {
        if (at < layers.length - 1) this.file.leaveOut('the layers above the first texture of a surface');
        return { uv, spec: this.over(spec, beneath, multiplies) };
      }
      const top = color ?? spec?.base?.color ?? beneath;
      const alpha = at === 0 ? 1 : top.scA;
      beneath = multiplies
        ? Color.fromScRgb(1, beneath.scR * top.scR, beneath.scG * top.scG, beneath.scB * top.scB)
        : mixOf([beneath, top], [1 - alpha, alpha]);
    }
    return { color: beneath };
  }

  /** The material of a texture that lies over a colour, or multiplies the colour. */
  private over(spec: MaterialSpec, color: Color, multiplies: boolean): MaterialSpec {
    const known = this.backed.get(spec) ?? new Map<string, MaterialSpec>();
    const key = `${String(color)} ${multiplies}`;
    const texture = spec.base?.texture as TextureSpec;
    const result = known.get(key) ?? {
      ...spec,
      base: multiplies ? { color, texture } : { color: WHITE, texture: this.withBackground(texture, color) },
    };
    this.backed.set(spec, known.set(key, result));
    return result;
  }

  private withBackground(texture: TextureSpec, { r, g, b }: Color): TextureSpec {
    const { image, mapping } = texture.padded ?? texture;
    const { width, height, data: given } = image.bitmap as Bitmap;
    const data = new Uint8Array(given.length).fill(255);
    const background = [r, g, b];
    for (let at = 0; at < data.length; at += 4) {
      const alpha = given[at + 3] / 255;
      for (let part = 0; part < 3; part++)
        data[at + part] = given[at + part] * alpha + background[part] * (1 - alpha) + 0.5;
    }
    return { ...texture, image: this.file.imageOf({ width, height, data }), mapping, padded: undefined };
  }
}
