import { quote } from '../../diagnostics/input-error.js';
import { NumberList } from '../../mesh/number-list.js';
import { TripleSet } from '../../mesh/triple-set.js';
import { linearOf } from './colors.js';
import type { Vertices } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { Words } from './words.js';

type Primitive = NonNullable<Vertices['primitive']>;

/** In the order of a corner's indices. */
const LIST_NAMES = ['vertex', 'texture coordinate', 'normal'];

/** What one object has of one material and one kind of primitive. */
export class Part {
  /** The different triples of indices, with -1 for one that is absent. */
  readonly vertices = new TripleSet();
  /** For each face or line: its smoothing group, its count of corners, and their numbers in `vertices`. */
  readonly elements = new NumberList();

  constructor(
    readonly object: string,
    readonly material: string,
    readonly primitive: Primitive,
  ) {}
}

/** An OBJ file, read in one pass. */
export class ObjStatements {
  readonly positions = new NumberList();
  readonly textureCoordinates = new NumberList();
  readonly normals = new NumberList();
  readonly colors = new NumberList();
  readonly libraries = new Set<string>();
  readonly parts = new Map<string, Part>();
  hasSmoothingGroups = false;

  private readonly words: Words;
  private readonly counts = [0, 0, 0];
  /** A face may name what comes after it, so each list's farthest index is checked at the end. */
  private readonly farthest = LIST_NAMES.map(() => ({ index: -1, given: 0, at: 0 }));
  /** By position: its number in the part that last used it, which is mostly right again. */
  private readonly guesses: number[] = [];
  private object = '';
  private material = '';
  private smoothingGroup = 0;
  private part: Part | undefined;
  private triangles = 0;

  constructor(private readonly file: ModelFile) {
    const words = (this.words = new Words(file.files.decodeText(file.bytes), file));
    for (let keyword; (keyword = words.anyWord()); words.skipLine()) this.readStatement(keyword);
    if (this.colors.length > 0) this.padColors(this.counts[0]);
    for (const [list, { index, given, at }] of this.farthest.entries()) {
      const count = this.counts[list];
      // Some exporters number coordinates and normals that they never write.
      if (index >= count && (list === 0 || count > 0))
        throw words.error(
          `there is no ${LIST_NAMES[list]} ${given}: the file has ${count}, counted from 1`,
          at,
        );
    }
  }

  private readStatement(keyword: string): void {
    const { words, counts } = this;
    if (keyword === 'f') this.readElement('triangles');
    else if (keyword === 'v') this.readVertex();
    else if (keyword === 'vn') {
      for (let axis = 0; axis < 3; axis++) this.normals.push(words.number());
      counts[2]++;
    } else if (keyword === 'vt') {
      this.textureCoordinates.push(words.number());
      this.textureCoordinates.push(words.hasWord() ? 1 - words.number() : 1);
      counts[1]++;
    } else if (keyword === 's') {
      const word = words.word();
      this.smoothingGroup = word === 'on' ? 1 : Number(word) || 0;
      this.hasSmoothingGroups ||= this.smoothingGroup !== 0;
    } else if (keyword === 'l') this.readElement('lines');
    else if (keyword === 'p') this.readElement('points');
    else if (keyword === 'o' || keyword === 'g')
      [this.object, this.part] = [words.rest() || this.object, undefined];
    else if (keyword === 'usemtl') [this.material, this.part] = [words.rest(), undefined];
    else if (keyword === 'mtllib' && words.hasWord()) this.libraries.add(words.rest());
    else if (keyword === 'surf' || keyword === 'curv')
      this.file.warn('free-form curves and surfaces are left out');
  }

  private readVertex(): void {
    const { words, colors } = this;
    for (let axis = 0; axis < 3; axis++) this.positions.push(words.number());
    this.guesses.push(0);
    const before = this.counts[0]++;
    // One number more is a weight, and three more are a colour.
    const red = words.hasWord() ? words.number() : 0;
    const green = words.hasWord() ? words.number() : 0;
    if (!words.hasWord()) return;
    const blue = words.number();
    const scale = Math.max(red, green, blue) > 1.5 ? 1 : 255;
    this.padColors(before);
    colors.push(1);
    colors.push(linearOf(scale * red));
    colors.push(linearOf(scale * green));
    colors.push(linearOf(scale * blue));
  }

  private padColors(count: number): void {
    while (this.colors.length < 4 * count) this.colors.push(1);
  }

  private readElement(primitive: Primitive): void {
    const { words, guesses, file } = this;
    const { vertices, elements } = this.part?.primitive === primitive ? this.part : this.partFor(primitive);
    elements.push(this.smoothingGroup);
    const countAt = elements.length;
    elements.push(0);
    while (words.hasWord()) {
      const position = this.readIndex(0);
      const uv = words.takeSlash() ? this.readIndex(1) : -1;
      const normal = words.takeSlash() ? this.readIndex(2) : -1;
      while (words.takeSlash());
      const isKnown = position < guesses.length;
      let vertex = isKnown ? guesses[position] : 0;
      if (vertex >= vertices.count || !vertices.isAt(vertex, position, uv, normal)) {
        vertex = vertices.add(position, uv, normal);
        if (isKnown) guesses[position] = vertex;
      }
      elements.push(vertex);
    }
    const count = elements.length - countAt - 1;
    elements.set(countAt, count);
    if (primitive === 'triangles' && count < 3 && words.remaining === 0)
      throw words.error('the file is cut short here');
    if ((this.triangles += count - 2) > file.limits.triangles) file.checkLimit('triangles', this.triangles);
  }

  private partFor(primitive: Primitive): Part {
    const { object, material, parts } = this;
    const key = `${object}\n${material}\n${primitive}`;
    this.part = parts.get(key) ?? new Part(object, material, primitive);
    this.file.checkLimit('models', parts.set(key, this.part).size);
    return this.part;
  }

  /** -1 if it is left out. */
  private readIndex(list: number): number {
    const { words } = this;
    const before = words.remaining;
    const given = words.numberBeforeSlash();
    if (list > 0 && words.remaining === before) return -1;
    if (!Number.isInteger(given)) throw words.error(`${quote(words.wordAgain())} is not an index`);
    const count = this.counts[list];
    const index = given < 0 ? count + given : given - 1;
    if (index >= 0 && index < count) return index;
    const reach = index < 0 ? Infinity : index;
    if (reach > this.farthest[list].index) this.farthest[list] = { index: reach, given, at: words.wordStart };
    return reach;
  }
}
