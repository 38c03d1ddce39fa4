import { quote } from '../../diagnostics/input-error.js';
import type { ModelFile } from './model-file.js';
import { NumberList } from './number-list.js';
import { Words } from './words.js';

interface Scalar {
  readonly size: number;
  readonly isFloat: boolean;
  read(view: DataView, at: number, isLittle: boolean): number;
}

const TYPES: readonly (readonly [string, string, number, Scalar['read']])[] = [
  ['char', 'int8', 1, (view, at) => view.getInt8(at)],
  ['uchar', 'uint8', 1, (view, at) => view.getUint8(at)],
  ['short', 'int16', 2, (view, at, isLittle) => view.getInt16(at, isLittle)],
  ['ushort', 'uint16', 2, (view, at, isLittle) => view.getUint16(at, isLittle)],
  ['int', 'int32', 4, (view, at, isLittle) => view.getInt32(at, isLittle)],
  ['uint', 'uint32', 4, (view, at, isLittle) => view.getUint32(at, isLittle)],
  ['float', 'float32', 4, (view, at, isLittle) => view.getFloat32(at, isLittle)],
  ['double', 'float64', 8, (view, at, isLittle) => view.getFloat64(at, isLittle)],
];

/** One property's values for all of an element's items. A list's are each preceded by their count. */
export interface Column {
  readonly name: string;
  readonly type: Scalar;
  readonly countType?: Scalar;
  readonly values: NumberList;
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
    const type = TYPES.find((names) => names.includes(name));
    if (!type) throw words.error(`${quote(name)} is not a type of PLY`);
    return { size: type[2], isFloat: type[1].startsWith('float'), read: type[3] };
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
      elements.at(-1)?.columns.push({ countType, type, name: words.word(), values: new NumberList() });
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
  const { bytes, view, files } = file;
  const start = files.decodeText(bytes.subarray(0, LONGEST_HEADER));
  if (!/^\s*ply\s/i.test(start)) throw file.error('it does not begin with "ply"');
  if (!start.includes('end_header')) throw file.error('it is cut short: "end_header" is missing');
  const words = new Words(/\sformat\s+ascii/.test(start) ? files.decodeText(bytes) : start, file);
  const { format, elements, texture } = readHeader(words);
  const [isText, isLittle] = [format === FORMATS[0], format === FORMATS[1]];
  const end = /^end_header[ \t]*(\r\n?|\n)/m.exec(file.characters(0, LONGEST_HEADER));
  let at = end ? end.index + end[0].length : bytes.length;
  const remaining = (): number => (isText ? words.remaining : bytes.length - at);
  const next = (type: Scalar): number => {
    if (isText) return words.number(words.anyWord());
    if (type.size > bytes.length - at) throw file.error('it is cut short');
    return type.read(view, (at += type.size) - type.size, isLittle);
  };

  for (const { name, count, columns } of elements) {
    const least = columns.reduce((sum, { type, countType = type }) => sum + (isText ? 1 : countType.size), 0);
    if (least * count > remaining())
      throw file.error(`it is cut short: it counts ${count} of ${quote(name)}, more than it can hold`);
    const kept = columns.map((column) => isWanted(column.name));
    for (let item = 0; item < count && least > 0; item++) {
      for (let i = 0; i < columns.length; i++) {
        const { type, countType, values } = columns[i];
        const length = countType ? next(countType) : 1;
        if (!Number.isInteger(length) || length < 0)
          throw file.error(`${length} is not the length of a list`);
        if (countType && kept[i]) values.push(length);
        for (let left = length; left > 0; left--) {
          const value = next(type);
          if (kept[i]) values.push(value);
        }
      }
    }
  }
  return { elements, texture };
}
