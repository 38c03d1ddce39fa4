import { compiled } from './compiled.js';
import type { Loops } from './loops.js';

const PAGE = 65536;
/** Each stretch is followed by at least this many spare bytes, so that a loop may overrun by a vector. */
const VECTOR = 16;
/** A memory never shrinks, so one that has grown past this is left to the garbage collector. */
const MOST_KEPT_BYTES = 16 << 20;

type Numbers = Uint8Array | Uint32Array | Float32Array | Float64Array;
interface NumbersType<Kind extends Numbers> {
  new (buffer: ArrayBuffer, address: number, length: number): Kind;
  readonly BYTES_PER_ELEMENT: number;
}

let module: WebAssembly.Module | undefined;
let kept: Scratch | WeakRef<Scratch> | undefined;

/** The loops with their memory. Arrays are copied in and out, which costs far less than a loop over them. */
export class Scratch {
  readonly loops: Loops;
  private top = 0;
  /** Memory from here on is still zeros. */
  private used = 0;

  private constructor() {
    module ??= new WebAssembly.Module(compiled);
    this.loops = new WebAssembly.Instance(module).exports as unknown as Loops;
  }

  /** What `work` allocates lasts until it returns. Calls may nest. */
  static lend<Result>(work: (scratch: Scratch) => Result): Result {
    const scratch = (kept = (kept instanceof WeakRef ? kept.deref() : kept) ?? new Scratch());
    const { top } = scratch;
    try {
      return work(scratch);
    } finally {
      scratch.top = top;
      if (scratch.used > MOST_KEPT_BYTES) kept = new WeakRef(scratch);
    }
  }

  /** The address of bytes that may hold anything. */
  allocate(bytes: number): number {
    const { memory } = this.loops;
    const address = this.top;
    this.top += VECTOR * Math.ceil(bytes / VECTOR + 1);
    const missing = this.top - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE));
    this.used = Math.max(this.used, this.top);
    return address;
  }

  zeros(bytes: number): number {
    const { used } = this;
    const address = this.allocate(bytes);
    this.view(Uint8Array, address, Math.min(bytes, used - address)).fill(0);
    return address;
  }

  /** The address of a copy, as numbers of that type. */
  copy(type: NumbersType<Numbers>, numbers: ArrayLike<number>): number {
    const address = this.allocate(type.BYTES_PER_ELEMENT * numbers.length);
    this.view(type, address, numbers.length).set(numbers);
    return address;
  }

  /** Good until the next allocation. */
  view<Kind extends Numbers>(type: NumbersType<Kind>, address: number, length: number): Kind {
    return new type(this.loops.memory.buffer, address, length);
  }

  /**
   * Copies in `length` numbers at a time, for a loop that reads them in order. That spares memory, and lets the
   * engine swap in a loop's optimised code, which it does only between calls.
   */
  inBlocks(
    type: NumbersType<Numbers>,
    numbers: { readonly length: number; subarray(start: number, end: number): Numbers },
    length: number,
    loop: (address: number, length: number, start: number) => void,
  ): void {
    const { top } = this;
    for (let start = 0; start < numbers.length; start += length, this.top = top) {
      const block = numbers.subarray(start, Math.min(start + length, numbers.length));
      loop(this.copy(type, block), block.length, start);
    }
  }
}
