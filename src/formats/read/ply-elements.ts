import { quote } from '../../diagnostics/input-error.js';
import { NumberList } from '../../mesh/number-list.js';
import type { ModelFile } from './model-file.js';
import { Words } from './words.js';

interface Scalar {
  readonly size: number;
  readonly isFloat: boolean;
  readonly isSigned: boolean;
}

/** The old names of the types, which are now int8, uint8, float32 and so on. */
const OLD_TYPES = new Map(
  Object.entries({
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

/** Reads the values after the header, in order. */
interface Values {
  /** In bytes or characters. */
  readonly remaining: number;
  next(type: Scalar): number;
}

class BinaryValues implements Values {
  constructor(
    private readonly file: ModelFile,
    private at: number,
    private readonly isLittle: boolean,
  ) {}

  get remaining(): number {
    return this.file.bytes.length - this.at;
  }

  next({ size, isFloat, isSigned }: Scalar): number {
    const { at, isLittle } = this;
    const { view } = this.file;
    if (size > this.remaining) throw this.file.error('it is cut short');
    this.at += size;
    if (isFloat) return size === 4 ? view.getFloat32(at, isLittle) : view.getFloat64(at, isLittle);
    if (size === 4) return isSigned ? view.getInt32(at, isLittle) : view.getUint32(at, isLittle);
    if (size === 1) return isSigned ? view.getInt8(at) : view.getUint8(at);
    return isSigned ? view.getInt16(at, isLittle) : view.getUint16(at, isLittle);
  }
}

class TextValues implements Values {
  constructor(private readonly words: Words) {}

  get remaining(): number {
    return this.words.remaining;
  }

  next(): number {
    return this.words.anyNumber();
  }
}

/** One property's values for all of an element's items. A list's are each preceded by their count. */
export interface Column {
  readonly name: string;
  readonly type: Scalar;
  readonly countType?: Scalar;
  /** Absent if it is not wanted. */
  values?: NumberList;
}

export interface Element {
  readonly name: string;
  readonly count: number;
  readonly columns: Column[];
}

const LONGEST_HEADER = 1 << 18;
const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

function readHeader(words: Words): { format: string; elements: Element[]; texture?: string } {
  const scalar = (name: string): Scalar => {
    const type = OLD_TYPES.get(name) ?? name;
    if (![...OLD_TYPES.values()].includes(type)) throw words.error(`${quote(name)} is not a type of PLY`);
    const size = Number(type.replace(/\D+/, '')) / 8;
    return { size, isFloat: type.startsWith('float'), isSigned: !type.startsWith('u') };
  };
  const elements: Element[] = [];
  let format = '';
  let texture: string | undefined;
  for (const keyword of words.keywords()) {
    if (keyword === 'end_header') break;
    if (keyword === 'format') format = words.word();
    else if (keyword === 'comment' && words.word() === 'TextureFile') texture ??= words.rest();
    else if (keyword === 'element') {
      const [name, count] = [words.word(), words.number()];
      if (!(Number.isInteger(count) && count >= 0)) throw words.error(`${count} is not a count`);
      elements.push({ name, count, columns: [] });
    } else if (keyword === 'property') {
      const first = words.word();
      const countType = first === 'list' ? scalar(words.word()) : undefined;
      const type = scalar(countType ? words.word() : first);
      elements.at(-1)?.columns.push({ countType, type, name: words.word(), values: undefined });
    }
  }
  if (!FORMATS.includes(format))
    throw words.error(`the header's format must be one of ${FORMATS.join(', ')}`);
  return { format, elements, texture };
}

/** The file's elements, with values only in the columns that `isWanted`, and the texture that it names. */
export function readElements(
  file: ModelFile,
  isWanted: (column: string) => boolean,
): { elements: Element[]; texture?: string } {
  const { bytes, files } = file;
  const start = files.decodeText(bytes.subarray(0, LONGEST_HEADER));
  if (!/^\s*ply\s/i.test(start)) throw file.error('it does not begin with "ply"');
  if (!start.includes('end_header')) throw file.error('it is cut short: "end_header" is missing');
  const words = new Words(/\sformat\s+ascii/.test(start) ? files.decodeText(bytes) : start, file);
  const { format, elements, texture } = readHeader(words);
  const [isText, isLittle] = [format === FORMATS[0], format === FORMATS[1]];
  const end = /^end_header[ \t]*(\r\n?|\n)/m.exec(file.characters(0, LONGEST_HEADER));
  const values = isText
    ? new TextValues(words)
    : new BinaryValues(file, end ? end.index + end[0].length : bytes.length, isLittle);

  for (const element of elements) {
    const { name, count, columns } = element;
    const least = columns.reduce((sum, { type, countType = type }) => sum + (isText ? 1 : countType.size), 0);
    if (least * count > values.remaining)
      throw file.error(`it is cut short: it counts ${count} of ${quote(name)}, more than it can hold`);
    // Most lists are triangles.
    for (const column of columns)
      if (isWanted(column.name))
        column.values = new NumberList(column.countType ? Math.min(4 * count, values.remaining) : count);
    if (least > 0) readItems(element, values, file);
  }
  return { elements, texture };
}

function readItems({ count, columns }: Element, source: Values, file: ModelFile): void {
  for (let item = 0; item < count; item++) {
    for (const { type, countType, values } of columns) {
      const length = countType ? source.next(countType) : 1;
      if (length !== length >>> 0) throw file.error(`${length} is not the length of a list`);
      if (countType) values?.push(length);
      for (let left = length >>> 0; left > 0; left--) {
        const value = source.next(type);
        values?.push(value);
      }
    }
  }
}
