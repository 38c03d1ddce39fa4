import { quote } from '../../diagnostics/input-error.js';
import { NumberList } from '../../mesh/number-list.js';
import { TripleSet } from '../../mesh/triple-set.js';
import type { Vertices } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { Tokenizer, withoutComment } from './tokenizer.js';

type Primitive = NonNullable<Vertices['primitive']>;

/** The lists that a corner's three indices refer to. */
const LIST_NAMES = ['vertex', 'texture coordinate', 'normal'];

/** Statements that give details of free-form geometry, or hints that change no picture. */
const PASSED_OVER = new Set(
  'vp cstype deg bmat step curv2 parm trim hole scrv sp end con mg bevel c_interp d_interp lod ctech stech'.split(
    ' ',
  ),
);

/** The elements of one object and group that have one material and one kind of primitive. */
export class Part {
  /** The different triples of indices, with -1 for one that is absent. */
  readonly vertices = new TripleSet();
  /** For each element: its count of corners, and then their numbers in `vertices`. */
  readonly elements = new NumberList();
  /** For each face. Zero means that smoothing is off. */
  readonly smoothingGroups = new NumberList();

  get faceCount(): number {
    return this.smoothingGroups.length;
  }

  constructor(
    readonly object: string,
    readonly group: string,
    readonly material: string,
    readonly primitive: Primitive,
  ) {}
}

/** An OBJ file, read in one pass. */
export class ObjStatements {
  readonly positions = new NumberList();
  readonly textureCoordinates = new NumberList();
  readonly normals = new NumberList();
  /** Red, green and blue for each position, as written, or NaN for a position without them. */
  readonly colors = new NumberList();
  readonly libraries = new Set<string>();
  readonly parts = new Map<string, Part>();
  hasSmoothingGroups = false;
  faceCount = 0;

  private readonly tokens: Tokenizer;
  private readonly counts = [0, 0, 0];
  /** A face may refer to vertices further on in the file, so each list's highest index is checked at the end. */
  private readonly farthest = LIST_NAMES.map(() => ({ index: -1, given: 0, at: 0 }));
  /** For each position, its vertex number when it was last used. Trying that first saves most hash look-ups. */
  private readonly guesses: number[] = [];
  private readonly namesSeen = new Set<string>();
  private object = '';
  private group = '';
  private material = '';
  private smoothingGroup = 0;
  private part: Part | undefined;
  private triangles = 0;

  constructor(private readonly file: ModelFile) {
    const text = file.decodeText(file.bytes);
    if (text.includes('#MRGB ')) file.leaveOut("ZBrush's vertex colours");
    const tokens = (this.tokens = new Tokenizer(text, file));
    for (let keyword; (keyword = tokens.anyWord()); tokens.skipLine()) this.readStatement(keyword);
    if (this.colors.length > 0) this.padColors(this.counts[0]);
    for (const [list, { index, given, at }] of this.farthest.entries()) {
      const count = this.counts[list];
      // Some exporters number coordinates and normals that they never write.
      if (index >= count && (list === 0 || count > 0))
        throw tokens.error(
          `there is no ${LIST_NAMES[list]} ${given}: the file has ${count}, counted from 1`,
          at,
        );
    }
  }

  private readStatement(keyword: string): void {
    const { tokens, counts } = this;
    if (keyword === 'f') this.readElement('triangles');
    else if (keyword === 'v') this.readVertex();
    else if (keyword === 'vn') {
      for (let axis = 0; axis < 3; axis++) this.normals.push(tokens.number());
      counts[2]++;
    } else if (keyword === 'vt') {
      this.textureCoordinates.push(tokens.number());
      this.textureCoordinates.push(tokens.hasWord() ? 1 - tokens.number() : 1);
      counts[1]++;
    } else if (keyword === 's') {
      const word = tokens.word();
      this.smoothingGroup = word === 'on' ? 1 : Number(word) || 0;
      this.hasSmoothingGroups ||= this.smoothingGroup !== 0;
    } else if (keyword === 'l') this.readElement('lines');
    else if (keyword === 'p') this.readElement('points');
    else if (keyword === 'fo') this.readElement('triangles');
    else if (keyword === 'o') [this.object, this.group] = [this.readName(keyword) || this.object, ''];
    else if (keyword === 'g') this.group = this.readName(keyword) || this.group;
    else if (keyword === 'usemtl') [this.material, this.part] = [tokens.rest(), undefined];
    else if (keyword === 'mtllib') {
      const names = tokens.fileName();
      if (withoutComment(names) || /\.mtl$/i.test(names)) this.libraries.add(names);
    } else if (keyword === 'surf' || keyword === 'curv') this.file.leaveOut('free-form curves and surfaces');
    else if (!PASSED_OVER.has(keyword)) this.file.leaveOut('OBJ statements', quote(keyword));
  }

  private readName(keyword: string): string {
    const name = withoutComment(this.tokens.rest());
    const key = keyword === 'o' ? name : `${this.object}\n${name}`;
    this.tokens.checkName(name, this.namesSeen.has(key));
    this.namesSeen.add(key);
    this.part = undefined;
    return name;
  }

  private readVertex(): void {
    const { tokens, colors } = this;
    for (let axis = 0; axis < 3; axis++) this.positions.push(tokens.number());
    this.guesses.push(0);
    const before = this.counts[0]++;
    // One more number is a weight, and three more are a colour.
    const red = tokens.hasWord() ? tokens.number() : 0;
    const green = tokens.hasWord() ? tokens.number() : 0;
    if (!tokens.hasWord()) return;
    this.padColors(before);
    colors.push(red);
    colors.push(green);
    colors.push(tokens.number());
    if (tokens.hasWord() && ![1, 255].includes(tokens.number()))
      this.file.leaveOut('the alpha of vertex colours');
  }

  private padColors(count: number): void {
    while (this.colors.length < 3 * count) this.colors.push(NaN);
  }

  private readElement(primitive: Primitive): void {
    const { tokens, guesses, file } = this;
    const { vertices, elements, smoothingGroups } =
      this.part?.primitive === primitive ? this.part : this.partFor(primitive);
    if (primitive === 'triangles') {
      smoothingGroups.push(this.smoothingGroup);
      this.faceCount++;
    }
    const countAt = elements.length;
    elements.push(0);
    while (tokens.hasWord()) {
      const position = this.readIndex(0);
      const uv = tokens.takeSlash() ? this.readIndex(1) : -1;
      const normal = tokens.takeSlash() ? this.readIndex(2) : -1;
      while (tokens.takeSlash());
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
    if (primitive === 'triangles' && count < 3 && tokens.remaining === 0)
      throw tokens.error('the file is cut short here');
    if ((this.triangles += count - 2) > file.limits.triangles) file.checkLimit('triangles', this.triangles);
  }

  private partFor(primitive: Primitive): Part {
    const { object, group, material, parts } = this;
    const key = `${object}\n${group}\n${material}\n${primitive}`;
    this.part = parts.get(key) ?? new Part(object, group, material, primitive);
    this.file.checkLimit('models', parts.set(key, this.part).size);
    return this.part;
  }

  /** Reads an index into one of the three lists, counted from 0. Returns -1 if the corner has none. */
  private readIndex(list: number): number {
    const { tokens } = this;
    const before = tokens.remaining;
    const given = tokens.numberBeforeSlash();
    if (list > 0 && tokens.remaining === before) return -1;
    if (!Number.isInteger(given)) throw tokens.error(`${quote(tokens.wordAgain())} is not an index`);
    const count = this.counts[list];
    const index = given < 0 ? count + given : given - 1;
    if (index >= 0 && index < count) return index;
    const reach = index < 0 ? Infinity : index;
    if (reach > this.farthest[list].index)
      this.farthest[list] = { index: reach, given, at: tokens.wordStart };
    return reach;
  }
}
