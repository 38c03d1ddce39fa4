import type { ModelFile } from '../model-file.js';

/** The identifiers of the chunks that are read or reported. */
// prettier-ignore
export const ID = {
  main: 0x4d4d, editor: 0x3d3d, object: 0x4000, hidden: 0x4010, mesh: 0x4100, light: 0x4600, camera: 0x4700,
  vertices: 0x4110, faces: 0x4120, faceMaterial: 0x4130, coordinates: 0x4140, smoothingGroups: 0x4150, meshMatrix: 0x4160,
  material: 0xafff, name: 0xa000, diffuse: 0xa020, specular: 0xa030, shininess: 0xa040, strength: 0xa041,
  transparency: 0xa050, additive: 0xa083, selfIllumination: 0xa084, wireframe: 0xa085,
  texture: 0xa200, opacityMap: 0xa210, fileName: 0xa300, tiling: 0xa351,
  scaleU: 0xa354, scaleV: 0xa356, offsetU: 0xa358, offsetV: 0xa35a, angle: 0xa35c,
  floatColor: 0x10, byteColor: 0x11, linearByteColor: 0x12, linearFloatColor: 0x13, wholePercent: 0x30, floatPercent: 0x31,
  keyframer: 0xb000, objectNode: 0xb002, nodeHeader: 0xb010, instanceName: 0xb011, pivot: 0xb013,
  positions: 0xb020, rotations: 0xb021, scales: 0xb022, nodeId: 0xb030,
};

/** The bytes of a chunk's identifier and length. */
export const HEADER = 6;

/** One chunk of a 3DS file. Its own values come first and must be read in order; its inner chunks follow. */
export class Chunk {
  private inner: Chunk[] | undefined;

  constructor(
    private readonly file: ModelFile,
    readonly id: number,
    private at: number,
    private readonly end: number,
  ) {}

  /** The inner chunks. Any values before them must have been read. */
  get children(): Chunk[] {
    const { file, end } = this;
    if (!this.inner) {
      this.inner = [];
      while (this.at + HEADER <= end) {
        const [start, length] = [this.at, file.view.getUint32(this.at + 2, true)];
        if (length < HEADER) throw file.error(`the chunk at byte ${start} is damaged`);
        this.inner.push(new Chunk(file, file.view.getUint16(start, true), start + HEADER, start + length));
        this.take(length);
      }
    }
    return this.inner;
  }

  all(id: number): Chunk[] {
    return this.children.filter((chunk) => chunk.id === id);
  }

  first(id: number): Chunk | undefined {
    return this.all(id).at(0);
  }

  bytes(count: number): number[] {
    return [...this.file.bytes.subarray(this.take(count), this.at)];
  }

  /** Groups of `width` shorts, of which the first `kept` are read. */
  shorts(count: number, width = 1, kept = width): Uint32Array {
    const { view } = this.file;
    const start = this.take(2 * width * count);
    const shorts = new Uint32Array(kept * count);
    for (let i = 0, at = start; i < shorts.length; at += 2 * width)
      for (let part = 0; part < kept; part++) shorts[i++] = view.getUint16(at + 2 * part, true);
    return shorts;
  }

  /** Reads `count` 32-bit integers. Any that the chunk lacks are zero. */
  longs(count: number): Uint32Array {
    const longs = new Uint32Array(count);
    for (let i = 0; i < count && this.at + 4 <= this.end; i++)
      longs[i] = this.file.view.getUint32(this.take(4), true);
    return longs;
  }

  floats(count: number): Float64Array {
    const { view } = this.file;
    const start = this.take(4 * count);
    const floats = new Float64Array(count);
    for (let i = 0; i < count; i++) floats[i] = view.getFloat32(start + 4 * i, true);
    return floats;
  }

  short(): number {
    return this.file.view.getUint16(this.take(2), true);
  }

  text(): string {
    const length = this.file.bytes.subarray(this.at, this.end).indexOf(0);
    const start = this.take(length < 0 ? Infinity : length + 1);
    const text = this.file.decodeText(this.file.bytes.subarray(start, start + length));
    // The format is older than UTF-8, so without an encoding option its names are taken as Western European.
    return text.includes('\uFFFD') ? this.file.characters(start, start + length) : text;
  }

  private take(length: number): number {
    if (length > this.end - this.at)
      throw this.file.error(`it is cut short or damaged: what starts at byte ${this.at} does not fit`);
    return (this.at += length) - length;
  }
}
