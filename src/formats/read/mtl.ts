import { InputError, quote } from '../../diagnostics/input-error.js';
import { Matrix, type Rect } from '../../math/index.js';
import { colorOf, type MaterialSpec, powerFromRoughness, type TextureSpec, WHITE } from '../material-spec.js';
import type { ModelFile } from './model-file.js';
import { withOpacityMap, withPadding } from './textures.js';
import { Tokenizer, withoutComment } from './tokenizer.js';

/** The most values that each option of a map takes. */
const MAP_OPTIONS = new Map<string, number>([
  ...['blendu', 'blendv', 'bm', 'boost', 'cc', 'clamp', 'colorspace', 'imfchan', 'texres', 'type'].map(
    (name) => [name, 1] as const,
  ),
  ['mm', 2],
  ...['o', 's', 't'].map((name) => [name, 3] as const),
]);

/** Statements that change the picture unless they are zero, and that WPF's materials cannot show. */
const UNSHOWN = ['Ps', 'Pc', 'aniso'];
/** The statements that take numbers, by their keyword in lower case. */
const NUMERIC = new Map(
  [
    'Ka',
    'Kd',
    'Ks',
    'Ke',
    'Ns',
    'Ni',
    'd',
    'Tr',
    'Tf',
    'illum',
    'sharpness',
    'Pr',
    'Pm',
    'Pcr',
    'anisor',
    ...UNSHOWN,
  ].map((keyword) => [keyword.toLowerCase(), keyword]),
);
const READ_MAPS = ['map_kd', 'map_ka', 'map_ke', 'map_d'];

/** A map's file name, and its options' values by name. */
interface MapStatement {
  readonly uri: string;
  readonly options: ReadonlyMap<string, readonly string[]>;
}

/** One `newmtl` and the statements after it. */
class Definition {
  readonly numbers = new Map<string, number[]>();
  readonly maps = new Map<string, MapStatement>();
  /** The keywords of the statements that are not read. */
  readonly unread: string[] = [];

  constructor(
    readonly name: string,
    readonly from: string,
  ) {}

  /** A colour's three parts. A single number stands for grey. */
  rgb(keyword: string): number[] | undefined {
    const parts = this.numbers.get(keyword);
    return parts && [parts[0], parts.at(1) ?? parts[0], parts.at(2) ?? parts[0]];
  }
}

function parseMap(text: string): MapStatement {
  const options = new Map<string, string[]>();
  let rest = text;
  for (let option; (option = /^-(\w+)\s+/.exec(rest)) && MAP_OPTIONS.has(option[1]);) {
    const pattern = `^(?:\\S+\\s+)(?:[-+.,\\de]+\\s+){0,${(MAP_OPTIONS.get(option[1]) ?? 1) - 1}}`;
    const values = new RegExp(pattern).exec(rest.slice(option[0].length))?.[0] ?? '';
    options.set(option[1], values.trim().replaceAll(',', '.').split(/\s+/));
    rest = rest.slice(option[0].length + values.length);
  }
  return { uri: rest.replaceAll('"', ''), options };
}

/** A name without a final word such as `#red`. That may be a comment, but `Material #25` is a common name. */
function beforeHash(name: string): string {
  return name.replace(/\s#.*/s, '').trim();
}

/** The materials of an OBJ file. Only those that are used load their textures. */
export class MaterialLibrary {
  private readonly definitions = new Map<string, Definition>();
  /** The definitions again, by their names without comments. */
  private readonly aliases = new Map<string, Definition>();
  private readonly specs = new Map<Definition, MaterialSpec>();
  private readonly filesRead = new Set<string>();
  private hasMissingFile = false;

  /** `uvBounds` gives the box around the OBJ's texture coordinates. */
  constructor(
    private readonly file: ModelFile,
    private readonly uvBounds: () => Rect,
  ) {}

  /** Reads the files of one `mtllib` statement. `names` is one name with spaces in it, or several names. */
  async add(names: string): Promise<void> {
    const { file } = this;
    for (const name of names.split(/(?<=\.mtl"?)\s+/i)) {
      // Many OBJ files travel without their MTL, and still have a shape to show.
      const from = await file.locate(name.replaceAll('"', ''), 'material library').catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        file.warn(`${error.reason}, so its materials are left out`, error.wayOut);
        this.hasMissingFile = true;
      });
      if (from === undefined || this.filesRead.has(from)) continue;
      this.filesRead.add(from);
      this.parse(new Tokenizer(file.decodeText(await file.files.readBytes(from)), file, from), from);
    }
  }

  /** The material that a `usemtl` statement names. */
  async spec(name: string): Promise<MaterialSpec | undefined> {
    const { definitions, specs } = this;
    const bare = withoutComment(name);
    const definition =
      definitions.get(name) ??
      definitions.get(bare) ??
      definitions.get(beforeHash(name)) ??
      this.aliases.get(bare);
    if (!definition) {
      // Exporters write these names for a face that has no material.
      if (!/^(\(null\)|none|default)?$/i.test(bare) && !this.hasMissingFile)
        this.file.leaveOut('materials that no MTL file defines', quote(bare));
      return undefined;
    }
    if (!specs.has(definition)) specs.set(definition, await this.specOf(definition));
    return specs.get(definition);
  }

  private parse(tokens: Tokenizer, from: string): void {
    let definition = new Definition('', from);
    for (const written of tokens.keywords()) {
      const keyword = written.toLowerCase();
      const numeric = NUMERIC.get(keyword);
      if (keyword === 'newmtl') {
        const name = tokens.rest();
        tokens.checkName(name, this.definitions.has(name));
        definition = new Definition(withoutComment(name), from);
        this.definitions.set(name, definition);
        this.aliases.set(definition.name, definition).set(beforeHash(name), definition);
      } else if (numeric) {
        const values: number[] = [];
        let word;
        while ((word = tokens.word()) && word !== 'spectral')
          if (word !== 'xyz' && word !== '-halo') values.push(tokens.numberFrom(word));
        if (word) definition.unread.push(`${numeric} spectral`);
        else if (values.length) definition.numbers.set(numeric, values);
      } else {
        const map = parseMap(tokens.fileName());
        // Blender writes a dot for an image that has no file.
        if (!/[^.]/.test(map.uri)) continue;
        if (READ_MAPS.includes(keyword)) definition.maps.set(keyword, map);
        else definition.unread.push(written);
      }
    }
  }

  private async specOf(definition: Definition): Promise<MaterialSpec> {
    const { name, numbers, maps, from } = definition;
    const number = (keyword: string): number | undefined => numbers.get(keyword)?.[0];
    this.reportUnread(definition);
    const colorMap = maps.get('map_kd') ?? maps.get('map_ka');
    const colorTexture = await this.texture(colorMap, from);
    const opacityMap = await this.texture(maps.get('map_d'), from);
    const channel = ['r', 'g', 'b', 'm'].indexOf(maps.get('map_d')?.options.get('imfchan')?.[0] ?? '');
    const texture = opacityMap
      ? withOpacityMap(colorTexture, opacityMap, this.file, channel < 0 ? undefined : channel)
      : colorTexture;
    const emissiveTexture = await this.texture(maps.get('map_ke'), from);
    const padded = (each?: TextureSpec): TextureSpec | undefined =>
      each && withPadding(each, this.uvBounds, this.file);

    // Exporters disagree on which way Tr runs, and nobody means a material that cannot be seen.
    // Blender writes a d of 0 when a map gives the opacity.
    const dissolve = number('d') === 0 && opacityMap ? 1 : number('d');
    const opacity = dissolve ?? (1 - (number('Tr') ?? 0) || 1);
    // Maya writes black for a colour that a texture replaces.
    const isReplaced = colorMap !== undefined && !definition.rgb('Kd')?.some(Boolean);
    const diffuse = (isReplaced ? colorTexture && [1, 1, 1] : definition.rgb('Kd')) ?? [0.8, 0.8, 0.8];
    const glow = definition.rgb('Ke') ?? [0, 0, 0];
    const roughness = number('Pr');
    const power = roughness === undefined ? number('Ns') : powerFromRoughness(roughness);
    return {
      name,
      base: { color: colorOf(diffuse, opacity), texture: padded(texture) },
      emissive: emissiveTexture
        ? { color: glow.some(Boolean) ? colorOf(glow) : WHITE, texture: padded(emissiveTexture) }
        : maps.has('map_ke')
          ? undefined
          : { color: colorOf(glow.map((part) => part / Math.max(1, ...glow))) },
      emissiveStrength: Math.max(1, ...glow),
      specular:
        power && (number('illum') ?? 2) >= 2
          ? { color: colorOf(definition.rgb('Ks') ?? [0, 0, 0]), power }
          : undefined,
      pbr: roughness === undefined ? undefined : { roughness, metalness: number('Pm') ?? 0 },
      // Some exporters write illum 0 by default, but then they also write values that only lighting uses.
      isUnlit: number('illum') === 0 && !['Ka', 'Ks', 'Ns'].some((keyword) => numbers.has(keyword)),
      hasCutouts: opacityMap !== undefined,
      mtlStatements: (isReplaced && !colorTexture) || dissolve !== number('d') ? undefined : numbers,
    };
  }

  private reportUnread({ unread, numbers, maps }: Definition): void {
    const keywords = [...unread, ...UNSHOWN.filter((keyword) => numbers.get(keyword)?.[0])];
    if (new Set(numbers.get('Tf')).size > 1) keywords.push('Tf');
    const [ambient, diffuse] = [maps.get('map_ka'), maps.get('map_kd')];
    if (ambient && diffuse && ambient.uri !== diffuse.uri) keywords.push('map_Ka');
    for (const { options } of maps.values()) {
      if (options.get('mm')?.some((value, i) => Number(value) !== i)) keywords.push('-mm');
      if (options.get('t')?.some(Number)) keywords.push('-t');
    }
    for (const keyword of keywords) this.file.leaveOut('MTL statements', quote(keyword));
  }

  private async texture(map: MapStatement | undefined, from: string): Promise<TextureSpec | undefined> {
    const image = map && (await this.file.image(map.uri, from));
    if (!image) return undefined;
    const [scaleU = 1, scaleV = 1] = map.options.get('s')?.map(Number) ?? [];
    const [offsetU = 0, offsetV = 0] = map.options.get('o')?.map(Number) ?? [];
    const wrap = map.options.get('clamp')?.[0] === 'on' ? 'clamp' : 'repeat';
    // The options count V upwards, and the mapping counts it downwards.
    const mapping = new Matrix(scaleU, 0, 0, scaleV, offsetU, 1 - scaleV - offsetV);
    return { image, mapping, wrapU: wrap, wrapV: wrap };
  }
}
