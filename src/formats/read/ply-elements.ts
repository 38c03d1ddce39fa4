import { quote } from '../../diagnostics/input-error.js';
import { NumberList } from '../../mesh/number-list.js';
import type { ModelFile } from './model-file.js';
import { Tokenizer } from './tokenizer.js';

interface Scalar {
  readonly size: number;
  readonly isFloat: boolean;
  readonly isSigned: boolean;
}

/** Other names for the types. The standard lacks bool, but some libraries write it as one byte. */
const TYPE_ALIASES = new Map(
  Object.entries({
    bool: 'uint8',
    char: 'int8',
    uchar: 'uint8',
    short: 'int16',
    ushort: 'uint16',
    int: 'int32',
    uint: 'uint32',
    float: 'float32',
    double: 'float64',
  }),
);

const SPACE = 32;

/** Reads the values after the header, in order. */
interface Values {
  /** How many bytes or characters are left. */
  readonly remaining: number;
  next(type: Scalar): number;
  /** Moves on to the next item. */
  endItem(): void;
  /** Whether anything but blank space is left. */
  hasMore(): boolean;
}

class BinaryValues implements Values {
  private readonly view: DataView;
  private readonly length: number;

  constructor(
    private readonly file: ModelFile,
    private at: number,
    private readonly isLittle: boolean,
  ) {
    this.view = file.view;
    this.length = file.bytes.length;
  }

  get remaining(): number {
    return this.length - this.at;
  }

  next({ size, isFloat, isSigned }: Scalar): number {
    const { at, isLittle, view } = this;
    if (at + size > this.length) throw this.file.error('it is cut short');
    this.at += size;
    if (isFloat) return size === 4 ? view.getFloat32(at, isLittle) : view.getFloat64(at, isLittle);
    if (size === 8)
      return Number(isSigned ? view.getBigInt64(at, isLittle) : view.getBigUint64(at, isLittle));
    if (size === 4) return isSigned ? view.getInt32(at, isLittle) : view.getUint32(at, isLittle);
    if (size === 1) return isSigned ? view.getInt8(at) : view.getUint8(at);
    return isSigned ? view.getInt16(at, isLittle) : view.getUint16(at, isLittle);
  }

  endItem(): void {
    // Binary items have nothing between them.
  }

  hasMore(): boolean {
    return this.file.bytes.subarray(this.at).some((byte) => byte > SPACE);
  }
}

class TextValues implements Values {
  private isInItem = false;
  private isWrapped = false;

  constructor(
    private readonly tokens: Tokenizer,
    private readonly file: ModelFile,
  ) {}

  get remaining(): number {
    return this.tokens.remaining;
  }

  next(): number {
    if (this.isInItem && !this.tokens.hasWord()) this.isWrapped = true;
    this.isInItem = true;
    return this.tokens.anyNumber();
  }

  /** Each row is one item. An item may run on to the next row, but then it must fill that row exactly. */
  endItem(): void {
    if (this.tokens.hasWord()) {
      if (this.isWrapped)
        throw this.tokens.error('the row before this one has fewer values than the header lists');
      this.file.leaveOut('values at the ends of rows, which the header does not list');
      this.tokens.skipLine();
    }
    this.isInItem = this.isWrapped = false;
  }

  hasMore(): boolean {
    return this.tokens.anyWord() !== '';
  }
}

/** One property's values for all of an element's items. Each list is preceded by its length. */
export interface Column {
  readonly name: string;
  readonly type: Scalar;
  readonly countType?: Scalar;
  /** Absent if the property is not wanted. */
  values?: NumberList;
  /** Whether the values went into the scene. */
  isUsed: boolean;
}

/** A kind of item, such as the vertices or the faces. */
export interface Element {
  readonly name: string;
  readonly count: number;
  readonly columns: Column[];
}

const LONGEST_HEADER = 1 << 18;
const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

function readHeader(tokens: Tokenizer): { format: string; elements: Element[]; textures: string[] } {
  const scalar = (name: string): Scalar => {
    const type = TYPE_ALIASES.get(name) ?? name;
    if (!/^(u?int(8|16|32|64)|float(32|64))$/.test(type))
      throw tokens.error(`${quote(name)} is not a type of PLY`);
    const size = Number(type.replace(/\D+/, '')) / 8;
    return { size, isFloat: type.startsWith('float'), isSigned: !type.startsWith('u') };
  };
  const elements: Element[] = [];
  let format = '';
  const textures: string[] = [];
  for (const keyword of tokens.keywords()) {
    if (keyword === 'end_header') break;
    if (keyword === 'format') format = tokens.word();
    else if (keyword === 'comment' && /^TextureFile$/i.test(tokens.word())) textures.push(tokens.rest());
    else if (keyword === 'element') {
      const [name, count] = [tokens.word(), tokens.number()];
      if (!(Number.isInteger(count) && count >= 0)) throw tokens.error(`${count} is not a count`);
      elements.push({ name, count, columns: [] });
    } else if (keyword === 'property') {
      const first = tokens.word();
      const countType = first === 'list' ? scalar(tokens.word()) : undefined;
      const type = scalar(countType ? tokens.word() : first);
      elements
        .at(-1)
        ?.columns.push({ countType, type, name: tokens.word(), values: undefined, isUsed: false });
    }
  }
  if (!FORMATS.includes(format))
    throw tokens.error(`the header's format must be one of ${FORMATS.join(', ')}`);
  return { format, elements, textures };
}

/** The file's elements, with values only in the columns that `isWanted`, and the names of its textures. */
export function readElements(
  file: ModelFile,
  isWanted: (column: string) => boolean,
): { elements: Element[]; textures: string[] } {
  const { bytes } = file;
  const end = /^end_header[ \t]*(\r\n?|\n)/m.exec(file.characters(0, LONGEST_HEADER));
  const dataStart = end ? end.index + end[0].length : bytes.length;
  const header = file.decodeText(bytes.subarray(0, Math.min(dataStart, LONGEST_HEADER)));
  if (!/^\s*ply\s/i.test(header)) throw file.error('it does not begin with "ply"');
  if (!header.includes('end_header')) throw file.error('it is cut short: "end_header" is missing');
  const tokens = new Tokenizer(/\sformat\s+ascii/.test(header) ? file.decodeText(bytes) : header, file);
  const { format, elements, textures } = readHeader(tokens);
  const [isText, isLittle] = [format === FORMATS[0], format === FORMATS[1]];
  const values = isText ? new TextValues(tokens, file) : new BinaryValues(file, dataStart, isLittle);

  for (const element of elements) {
    const { name, count, columns } = element;
    const least = columns.reduce((sum, { type, countType = type }) => sum + (isText ? 1 : countType.size), 0);
    if (least * count > values.remaining)
      throw file.error(`it is cut short: it counts ${count} of ${quote(name)}, more than it can hold`);
    // Most lists are triangles, which take four values with their length.
    for (const column of columns)
      if (isWanted(column.name))
        column.values = new NumberList(column.countType ? Math.min(4 * count, values.remaining) : count);
    if (least > 0) readItems(element, values, file);
  }
  if (values.hasMore()) file.leaveOut('data after the last item that the header counts');
  return { elements, textures };
}

function readItems({ count, columns }: Element, source: Values, file: ModelFile): void {
  for (let item = 0; item < count; item++) {
    for (let column = 0; column < columns.length; column++) {
      const { type, countType, values } = columns[column];
      const length = countType ? source.next(countType) : 1;
      if (length !== length >>> 0) throw file.error(`${length} is not the length of a list`);
      if (countType) values?.push(length);
      for (let left = length >>> 0; left > 0; left--) {
        const value = source.next(type);
        values?.push(value);
      }
    }
    source.endItem();
  }
}
