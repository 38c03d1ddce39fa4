/** What kernel/index.ts exports. Addresses are in the memory that all its instances share. */
export interface Kernel {
  readonly workspaceBytes: () => number;
  readonly tileBytes: () => number;
  /** Gives this instance its own memory to work in. */
  readonly attach: (workspace: number) => void;
  readonly numberChunk: (
    indices: number,
    count: number,
    places: number,
    base: number,
    local: number,
    vertices: number,
  ) => number;
  readonly gatherChunk: (
    vertices: number,
    count: number,
    values: number,
    components: number,
    to: number,
  ) => void;
  readonly prepareTexture: (texture: number) => void;
  readonly binJob: (job: number) => void;
  readonly drawTile: (tile: number) => void;
  /** The columns of tiles that have pixels: the first, and in the upper 16 bits the one after the last. */
  readonly finishRow: (row: number) => number;
}

/** Each thread needs an instance of its own. */
export async function instantiateKernel(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
): Promise<Kernel> {
  const instance = await WebAssembly.instantiate(module, { env: { memory } });
  return instance.exports as unknown as Kernel;
}
