/** What kernel/index.ts exports. Addresses are in the memory that all its instances share. */
export interface Kernel {
  readonly workspaceBytes: () => number;
  readonly tileBytes: () => number;
  /** Gives this instance its private workspace, of `workspaceBytes()` bytes. */
  readonly attach: (workspace: number) => void;
  /** Renumbers the indices of one chunk of a mesh, and lists its vertices. */
  readonly numberChunk: (
    indices: number,
    count: number,
    lastUses: number,
    base: number,
    local: number,
    vertices: number,
  ) => number;
  /** Copies one attribute of a chunk's vertices. */
  readonly gatherChunk: (
    vertices: number,
    count: number,
    values: number,
    components: number,
    to: number,
  ) => void;
  /** Adds the border to a texture that has just been copied in. */
  readonly prepareTexture: (texture: number) => void;
  /** The first stage: transforms, shades and bins one job's primitives. */
  readonly binJob: (job: number) => void;
  /** The second stage: rasterises one tile. */
  readonly drawTile: (tile: number) => void;
  /**
   * Finishes a row of tiles. Returns the first column that has pixels, and in the upper 16 bits the column after
   * the last.
   */
  readonly finishRow: (row: number) => number;
}

/** Instantiates the kernel. Each thread needs its own instance. */
export async function instantiateKernel(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
): Promise<Kernel> {
  const instance = await WebAssembly.instantiate(module, { env: { memory } });
  return instance.exports as unknown as Kernel;
}
