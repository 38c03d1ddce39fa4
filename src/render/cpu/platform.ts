/** What a worker thread needs to join in. It can be sent in a message. */
export interface WorkerOrders {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly workspace: number;
}

/** What the CPU back end needs from Node or a browser. */
export interface CpuPlatform {
  /** The memory for triangles on their way to the tiles, about 40 bytes each. More go in several batches. */
  readonly batchBytes: number;
  compileKernel(): Promise<WebAssembly.Module>;
  /**
   * Starts a thread that calls `work(orders)` and does not keep the program alive. Calls `onDeath` if it
   * ends, and returns a function that ends it.
   */
  startWorker(orders: WorkerOrders, onDeath: (cause: unknown) => void): () => void;
  /** Lets the event loop take a turn, without a timer's delay. */
  nextTurn(): Promise<void>;
}
