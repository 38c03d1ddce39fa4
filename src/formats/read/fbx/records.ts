// An FBX file is a tree of records, each with a name, a list of values and children. The binary and the text form
// hold the same tree. Autodesk publishes no specification; the binary layout is the one that Blender documents.
import { Unzlib, unzlibSync } from 'fflate';
import type { InputError } from '../../../diagnostics/input-error.js';
import { SourceText } from '../../../diagnostics/source-text.js';
import { exportedNumbers } from '../exported-numbers.js';
import { type ModelFile, viewOf } from '../model-file.js';

/** An array is a function, so that only the arrays in use are unpacked. A 64-bit id stays exact as a string. */
type Value = string | number | Uint8Array | (() => Float64Array);

/** One record of the tree. */
export class FbxRecord {
  readonly values: Value[] = [];
  readonly children: FbxRecord[] = [];

  constructor(readonly name: string) {}

  child(name: string): FbxRecord | undefined {
    return this.children.find((child) => child.name === name);
  }

  all(name: string): FbxRecord[] {
    return this.children.filter((child) => child.name === name);
  }

  /** A value as text. It is empty if the value is absent or is binary. */
  text(index = 0): string {
    const value = this.values.at(index);
    return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  }

  /** The numbers of the child of this name. */
  array(name: string): Float64Array {
    const value = this.child(name)?.values[0];
    return typeof value === 'function' ? value() : new Float64Array(0);
  }
}

const BINARY_SIGNATURE = 'Kaydara FBX Binary';
const VERSION_AT = 23;
const UTF8 = new TextDecoder();
/** From this version on, a record's offsets and counts have 64 bits. */
const FIRST_WIDE_VERSION = 7500;
/** Deflate grows data about a thousandfold at most, so a piece of this size cannot overshoot by much. */
const INFLATE_PIECE = 1 << 15;

type NumberType = readonly [bytes: number, read: (view: DataView, at: number) => number];

/** By type code. A capital is one number, and a small letter is an array. */
const NUMBER_TYPES = new Map<string, NumberType>([
  ['b', [1, (view, at) => view.getUint8(at)]],
  ['c', [1, (view, at) => view.getUint8(at)]],
  ['y', [2, (view, at) => view.getInt16(at, true)]],
  ['i', [4, (view, at) => view.getInt32(at, true)]],
  ['f', [4, (view, at) => view.getFloat32(at, true)]],
  ['d', [8, (view, at) => view.getFloat64(at, true)]],
  ['l', [8, (view, at) => Number(view.getBigInt64(at, true))]],
]);

/** The whole file, as a record whose children are the file's sections. */
export function readRecords(file: ModelFile): FbxRecord {
  const root = new FbxRecord('');
  if (file.characters(0, BINARY_SIGNATURE.length) === BINARY_SIGNATURE) new BinaryReader(file).readInto(root);
  else readText(file, root);
  return root;
}

class BinaryReader {
  private at = VERSION_AT;
  private readonly isWide: boolean;

  constructor(private readonly file: ModelFile) {
    this.isWide = this.word() >= FIRST_WIDE_VERSION;
  }

  /** Reads records up to the offset `end`, or up to the record of zeros that ends a list. */
  readInto(parent: FbxRecord, end = Infinity, depth = 1): void {
    const { file } = this;
    file.checkLimit('elementDepth', depth);
    while (this.at < end) {
      const [recordEnd, valueCount] = [this.size(), this.size(), this.size()];
      const record = new FbxRecord(this.string(this.take(1)[0]));
      if (recordEnd === 0) return;
      if (recordEnd > file.bytes.length) throw file.error('it is cut short');
      for (let i = 0; i < valueCount; i++) record.values.push(this.value());
      if (recordEnd < this.at) throw this.damaged();
      this.readInto(record, recordEnd, depth + 1);
      if (recordEnd < this.at) throw this.damaged();
      this.at = recordEnd;
      parent.children.push(record);
    }
  }

  private damaged(at = this.at): InputError {
    return this.file.error(`it is damaged near byte ${at}`);
  }

  /** Moves past some bytes, and returns the offset of the first. */
  private skip(length: number): number {
    if (this.at + length > this.file.bytes.length) throw this.file.error('it is cut short');
    return (this.at += length) - length;
  }

  private take(length: number): Uint8Array {
    return this.file.bytes.subarray(this.skip(length), this.at);
  }

  private word(): number {
    return this.file.view.getUint32(this.skip(4), true);
  }

  private size(): number {
    return this.word() + (this.isWide ? this.word() * 2 ** 32 : 0);
  }

  private string(length: number): string {
    return UTF8.decode(this.take(length));
  }

  private value(): Value {
    const { view } = this.file;
    const code = String.fromCharCode(view.getUint8(this.skip(1)));
    if (code === 'S') return this.string(this.word());
    if (code === 'R') return this.take(this.word());
    if (code === 'L') return String(view.getBigInt64(this.skip(8), true));
    const type = NUMBER_TYPES.get(code.toLowerCase());
    if (!type) throw this.damaged();
    return code < 'a' ? type[1](view, this.skip(type[0])) : this.array(type);
  }

  private array([bytes, read]: NumberType): () => Float64Array {
    const [start, count, isPacked] = [this.at, this.word(), this.word() === 1];
    const stored = this.take(this.word());
    if (isPacked) this.file.countUnpacked(count * bytes);
    return () => {
      const data = isPacked ? inflated(stored, count * bytes) : stored;
      if (data?.length !== count * bytes) throw this.damaged(start);
      const [view, numbers] = [viewOf(data), new Float64Array(count)];
      for (let i = 0; i < count; i++) numbers[i] = read(view, i * bytes);
      return numbers;
    };
  }
}

/** Unpacks zlib data. The result has another length than `length`, or is undefined, if the data is damaged. */
function inflated(packed: Uint8Array, length: number): Uint8Array | undefined {
  // The spare byte reveals data that is too long.
  const out = new Uint8Array(length + 1);
  try {
    // A stream allocates 160 kB, which would be most of the work for a file of many small parts.
    return packed.length <= INFLATE_PIECE ? unzlibSync(packed, { out }) : inflatedInPieces(packed, out);
  } catch {
    return undefined;
  }
}

/** Throws as soon as the data grows past `out`. */
function inflatedInPieces(packed: Uint8Array, out: Uint8Array): Uint8Array {
  let filled = 0;
  const stream = new Unzlib((piece) => {
    out.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += INFLATE_PIECE)
    stream.push(packed.subarray(at, at + INFLATE_PIECE), at + INFLATE_PIECE >= packed.length);
  return out.subarray(0, filled);
}

/** The groups are a string, an array's numbers, a brace, and a word with the colon that makes it a record's name. */
const TOKEN = /[\s,]+|;.*|"([^"]*)"|\*\d+\s*\{\s*(?:a:)?([^}]*)\}|([{}])|([^\s,;:{}"]+)(:)?/y;

function readText(file: ModelFile, root: FbxRecord): void {
  const source = new SourceText(file.name, file.decodeText(file.bytes));
  const { text } = source;
  const token = new RegExp(TOKEN);
  const open = [root];
  let record: FbxRecord | undefined;
  for (let at = 0; at < text.length; at = token.lastIndex) {
    const match = token.exec(text) as (string | undefined)[] | null;
    if (!match) throw file.error('this is not FBX, or the file is cut short here', source.locate(at));
    const [, string, numbers, brace, word, colon] = match;
    if (word && colon) open[open.length - 1].children.push((record = new FbxRecord(word)));
    else if (brace === '}' && open.length > 1) {
      open.pop();
      record = undefined;
    } else if ((string ?? numbers ?? brace ?? word) === undefined) continue;
    else if (!record || brace === '}') throw file.error("a record's name must come here", source.locate(at));
    else if (brace) file.checkLimit('elementDepth', open.push(record));
    else if (numbers === undefined) record.values.push(word ?? string?.replaceAll('&quot;', '"') ?? '');
    else
      record.values.push(() => exportedNumbers(numbers, (reason) => file.error(reason, source.locate(at))));
  }
  if (open.length > 1) throw file.error('it is cut short');
}
