// A command ends before V8 has optimised much JavaScript, so each long loop costs some milliseconds to warm up.
// The loops between a model file and its picture are therefore small AssemblyScript kernels, each in a `kernel`
// folder beside the code that uses it. This file runs them.

const PAGE = 65536;
/** Each allocation is followed by at least this many spare bytes, so that a loop may overrun by one vector. */
const VECTOR = 16;
/** A WebAssembly memory never shrinks, so an instance that has grown past this is left to the garbage collector. */
const MAX_KEPT_BYTES = 16 << 20;

type Numbers = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;
interface NumbersType<Kind extends Numbers> {
  new (buffer: ArrayBuffer, address: number, length: number): Kind;
  readonly BYTES_PER_ELEMENT: number;
}

/** A WebAssembly module that is instantiated on first use. `Functions` types its exports, with arrays as addresses. */
export class WasmKernel<Functions> {
  private module: WebAssembly.Module | undefined;
  private instance: Instance<Functions> | WeakRef<Instance<Functions>> | undefined;

  constructor(private readonly bytes: Uint8Array<ArrayBuffer>) {}

  /** Calls `work` with the kernel's functions and memory. Allocations last until `work` returns. Calls may nest. */
  run<Result>(work: (functions: Functions, memory: KernelMemory) => Result): Result {
    const known = this.instance instanceof WeakRef ? this.instance.deref() : this.instance;
    const instance = (this.instance = known ?? this.instantiate());
    const { functions, memory } = instance;
    try {
      return memory.scope(() => work(functions, memory));
    } finally {
      if (memory.used > MAX_KEPT_BYTES) this.instance = new WeakRef(instance);
    }
  }

  private instantiate(): Instance<Functions> {
    const { exports } = new WebAssembly.Instance((this.module ??= new WebAssembly.Module(this.bytes)));
    return {
      functions: exports as Functions,
      memory: new KernelMemory(exports.memory as WebAssembly.Memory),
    };
  }
}

interface Instance<Functions> {
  readonly functions: Functions;
  readonly memory: KernelMemory;
}

/** A stack allocator over a kernel's memory. Copying arrays in and out costs far less than looping over them. */
export class KernelMemory {
  /** The end of all that has ever been allocated. The memory beyond is still zeros. */
  used = 0;
  private top = 0;

  constructor(private readonly memory: WebAssembly.Memory) {}

  /** Calls `work`, and then frees what it allocated. */
  scope<Result>(work: () => Result): Result {
    const { top } = this;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  /** Allocates bytes with arbitrary contents, and returns their address. */
  allocate(bytes: number): number {
    const { memory } = this;
    const address = this.top;
    this.top += VECTOR * Math.ceil(bytes / VECTOR + 1);
    const missing = this.top - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE));
    this.used = Math.max(this.used, this.top);
    return address;
  }

  /** Allocates zeroed bytes, and returns their address. */
  zeros(bytes: number): number {
    const { used } = this;
    const address = this.allocate(bytes);
    this.view(Uint8Array, address, Math.min(bytes, used - address)).fill(0);
    return address;
  }

  /** Copies numbers into the memory as an array of the given type, and returns its address. */
  copy(type: NumbersType<Numbers>, numbers: ArrayLike<number>): number {
    const address = this.allocate(type.BYTES_PER_ELEMENT * numbers.length);
    this.view(type, address, numbers.length).set(numbers);
    return address;
  }

  /** An array over the memory. The next allocation may detach it. */
  view<Kind extends Numbers>(type: NumbersType<Kind>, address: number, length: number): Kind {
    return new type(this.memory.buffer, address, length);
  }

  /**
   * Copies in `length` numbers at a time, and calls `loop` for each block. Blocks save memory, and they let the
   * engine switch to a function's optimised code, which it does only between calls.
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
