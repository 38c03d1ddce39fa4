import { InputError, quote } from '../../diagnostics/input-error.js';
import { Matrix } from '../../math/index.js';
import type { ModelFile } from './model-file.js';
import { colorOf, type Paint, type Texture, WHITE } from './paint.js';
import { Words } from './words.js';

/** The most values that each option of a map takes. */
const MAP_OPTIONS = new Map<string, number>([
  ...['blendu', 'blendv', 'bm', 'boost', 'cc', 'clamp', 'imfchan', 'texres', 'type'].map(
    (name) => [name, 1] as const,
  ),
  ['mm', 2],
  ...['o', 's', 't'].map((name) => [name, 3] as const),
]);

/** Exporters write a full white Ks for an ordinary sheen, which at full strength would bleach the model. */
const SHEEN = 0.35;

/** A material's statements: their numbers, or for a map its text. */
type Statements = Map<string, number[] | string>;

/** The materials of an OBJ file. Only those that are used load their textures. */
export class MaterialLibrary {
  private readonly materials = new Map<string, { statements: Statements; from: string }>();
  private readonly filesRead = new Set<string>();

  constructor(private readonly file: ModelFile) {}

  /** `names` is one name with spaces in it, or several. */
  async add(names: string): Promise<void> {
    const { file } = this;
    for (const name of names.split(/(?<=\.mtl"?)\s+/i)) {
      // Much of the world's OBJ travels without its MTL, and still has its shape to show.
      const from = await file.locate(name.replaceAll('"', ''), 'material library').catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        file.warn(`${error.reason}, so its materials are left out`);
      });
      if (from === undefined || this.filesRead.has(from)) continue;
      this.filesRead.add(from);
      // Exporters write names and comments in the artist's code page, which does no harm while the names differ.
      const text = file.files.decodeText(await file.files.readBytes(from));
      this.parse(new Words(text, file, from), from);
    }
  }

  async paint(name: string): Promise<Paint | undefined> {
    const material = this.materials.get(name);
    if (!material) {
      if (name && this.filesRead.size) this.file.warn(`no material library has the material ${quote(name)}`);
      return undefined;
    }
    const { statements, from } = material;
    const numbers = (key: string) => statements.get(key) as number[] | undefined;
    const rgb = (key: string) => numbers(key)?.concat(numbers(key) ?? [], numbers(key) ?? []);
    const texture = await this.texture(statements.get('map_kd'), from);
    const emissiveTexture = await this.texture(statements.get('map_ke'), from);
    // Exporters disagree on which way Tr runs; nobody means a material that cannot be seen.
    const opacity = numbers('d')?.[0] ?? (1 - (numbers('tr')?.[0] ?? 0) || 1);
    const diffuse = rgb('kd');
    // Maya writes black for a colour that a texture replaces.
    const color = texture && !diffuse?.some(Boolean) ? [1, 1, 1] : (diffuse ?? [0.8, 0.8, 0.8]);
    const isMatt = (numbers('illum')?.[0] ?? 2) < 2 || !numbers('ns')?.[0] || statements.has('map_d');
    return {
      name,
      color: colorOf(color, opacity),
      texture,
      specular: isMatt ? undefined : colorOf((rgb('ks') ?? [0, 0, 0]).map((part) => SHEEN * part)),
      specularPower: numbers('ns')?.[0],
      emissive: emissiveTexture && !rgb('ke')?.some(Boolean) ? WHITE : colorOf(rgb('ke') ?? [0, 0, 0]),
      emissiveTexture,
    };
  }

  private parse(words: Words, from: string): void {
    let statements: Statements = new Map();
    for (const written of words.keywords()) {
      const keyword = written.toLowerCase();
      if (keyword === 'newmtl') {
        const name = words.rest();
        if (name.includes('\uFFFD') && this.materials.get(name)?.from === from)
          throw words.error(
            'two names that are not UTF-8 cannot be told apart; save the OBJ and MTL as UTF-8',
          );
        statements = new Map();
        this.materials.set(name, { statements, from });
      } else if (keyword.startsWith('map_')) statements.set(keyword, words.rest());
      else if (['kd', 'ks', 'ke', 'ns', 'd', 'tr', 'illum'].includes(keyword)) {
        const values: number[] = [];
        for (let word; (word = words.word()) && word !== 'spectral';)
          if (word !== 'xyz' && word !== '-halo') values.push(words.numberFrom(word));
        if (values.length) statements.set(keyword, values);
      }
    }
  }

  private async texture(
    statement: number[] | string | undefined,
    from: string,
  ): Promise<Texture | undefined> {
    if (typeof statement !== 'string') return undefined;
    const options = new Map<string, number[]>();
    let rest = statement;
    for (let option; (option = /^-(\w+)\s+/.exec(rest)) && MAP_OPTIONS.has(option[1]);) {
      const pattern = `^(?:\\S+\\s+)(?:[-+.\\de]+\\s+){0,${(MAP_OPTIONS.get(option[1]) ?? 1) - 1}}`;
      const values = new RegExp(pattern).exec(rest.slice(option[0].length))?.[0] ?? '';
      options.set(option[1], values.trim().split(/\s+/).map(Number));
      rest = rest.slice(option[0].length + values.length);
    }
    // Blender writes a dot for an image that has no file.
    const image = /[^.]/.test(rest) ? await this.file.image(rest.replaceAll('"', ''), from) : undefined;
    const [scaleU = 1, scaleV = 1] = options.get('s') ?? [];
    const [offsetU = 0, offsetV = 0] = options.get('o') ?? [];
    return image && { image, mapping: new Matrix(scaleU, 0, 0, scaleV, offsetU, 1 - scaleV - offsetV) };
  }
}
